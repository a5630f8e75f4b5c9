#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace driver {
class Cleanup;

/// A larger input is refused, so that a device such as /dev/zero cannot use up all memory.
constexpr size_t maxInputBytes = size_t{256} << 20;
constexpr size_t noSizeLimit = SIZE_MAX;

/// Throws a UserError that says `what` and the reason in errno.
[[noreturn]] void failWithErrno(const std::string& what);

/// The bytes of a file, or of standard input for "-".
std::string readFile(const std::string& path, size_t limit = maxInputBytes);

/// Throws unless `path` is a file that can be read.
void requireReadable(const std::string& path);

bool fileExists(const std::string& path);
bool isRegularFile(const std::string& path);
/// Whether both paths lead to one regular file.
bool isSameFile(const std::string& first, const std::string& second);

/// `path` without its folder and its suffix.
std::string stemOf(std::string_view path);
std::string withSuffix(std::string_view path, std::string_view suffix);

std::string currentFolder();
/// The absolute path of the running compiler.
std::string ownExecutable();

enum class FileMode : bool { Data, Executable };

/// Replaces `path` in one step, so that a failure keeps the older file. Writes to standard output for "-", and in
/// place where the path is a device or a pipe.
void writeOutput(Cleanup& cleanup, const std::string& path, std::string_view bytes, FileMode mode = FileMode::Data);

void printOutput(std::string_view text);
void printError(std::string_view text);

/// A private folder for temporary files. It is made on first use, and deleted with all it holds.
class ScratchFolder {
 public:
  explicit ScratchFolder(Cleanup& cleanup) : cleanup_(cleanup) {}
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::string& path();
  /// A path in the folder that has not been handed out before, and that ends in `name`.
  std::string newPath(std::string_view name);
  /// Writes a new file and returns its path.
  std::string write(std::string_view name, std::string_view bytes);

 private:
  Cleanup& cleanup_;
  std::string path_;
  unsigned fileCount_ = 0;
};

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  int number() const { return number_; }
  bool isOpen() const { return number_ >= 0; }
  /// Returns whether it went well: some file systems report a full disk only here.
  bool close();

 private:
  int number_;
};

}  // namespace driver
