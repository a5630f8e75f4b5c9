#include "driver/system/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <utility>

#include "driver/system/cleanup.h"
#include "support/errors.h"

namespace driver {
namespace {
namespace fs = std::filesystem;

constexpr size_t readChunkBytes = 65536;

bool writeAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0) return false;
    bytes.remove_prefix(written);
  }
  return true;
}

[[noreturn]] void failToWrite(const std::string& path) {
  failWithErrno(fmt::format("cannot write '{}'", path));
}

void writeAndClose(Descriptor& file, std::string_view bytes, const std::string& shownPath) {
  if (!file.isOpen() || !writeAll(file.number(), bytes) || !file.close()) failToWrite(shownPath);
}

/// Devices and pipes cannot be replaced; nor can the file behind a link such as /dev/stdout, which is already open.
bool mustWriteInPlace(const std::string& path) {
  std::error_code ignored;
  if (fs::is_symlink(path, ignored) && (path.starts_with("/dev/") || path.starts_with("/proc/"))) return true;
  return fs::exists(path, ignored) && !fs::is_regular_file(path, ignored);
}

/// The file that writing to `path` reaches, which need not exist.
fs::path followLinks(const std::string& path) {
  constexpr int maxLinks = 40;
  fs::path reached = path;
  std::error_code ignored;
  for (int links = 0; fs::is_symlink(reached, ignored); ++links) {
    errno = ELOOP;
    if (links == maxLinks) failToWrite(path);
    reached = reached.parent_path() / fs::read_symlink(reached, ignored);
  }
  return reached;
}

/// Creates a file under an unused name beside `destination`, and sets `created` to that name.
int createBeside(const fs::path& destination, FileMode mode, std::string& created) {
  for (unsigned attempt = 0;; ++attempt) {
    created = destination.parent_path() / fmt::format(".sinter-{}-{}", gettid(), attempt);
    int file = open(created.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode == FileMode::Data ? 0666 : 0777);
    if (file >= 0 || errno != EEXIST) return file;
  }
}

void replaceFile(Cleanup& cleanup, const std::string& path, std::string_view bytes, FileMode mode) {
  fs::path destination = followLinks(path);
  if (access(path.c_str(), W_OK) != 0 && errno != ENOENT && errno != ETXTBSY) failToWrite(path);

  // An interrupt waits for the lock, so it finds either the older file or the whole new one.
  auto held = cleanup.lock();
  std::string partial;
  Descriptor file(createBeside(destination, mode, partial));
  if (!file.isOpen()) failToWrite(path);
  if (writeAll(file.number(), bytes) && file.close() && rename(partial.c_str(), destination.c_str()) == 0) return;
  int reason = errno;
  unlink(partial.c_str());
  errno = reason;
  failToWrite(path);
}

}  // namespace

void failWithErrno(const std::string& what) {
  throw support::UserError(fmt::format("{}: {}", what, std::strerror(errno)));
}

std::string readFile(const std::string& path, size_t limit) {
  Descriptor file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string bytes;
  std::array<char, readChunkBytes> chunk;
  while (file.isOpen()) {
    ssize_t count = read(file.number(), chunk.data(), chunk.size());
    if (count == 0) return bytes;
    if (count < 0) break;
    bytes.append(chunk.data(), count);
    if (bytes.size() > limit) {
      throw support::UserError(fmt::format("'{}' is larger than the limit of {} MiB", path, limit >> 20));
    }
  }
  failWithErrno(fmt::format("cannot read '{}'", path));
}

void requireReadable(const std::string& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) throw support::UserError(fmt::format("'{}' is a folder, not a file", path));
  if (access(path.c_str(), R_OK) != 0) failWithErrno(fmt::format("cannot read '{}'", path));
}

bool fileExists(const std::string& path) {
  return access(path.c_str(), F_OK) == 0;
}

std::string currentFolder() {
  return std::filesystem::current_path();
}

bool isRegularFile(const std::string& path) {
  return std::filesystem::is_regular_file(path);
}

bool isSameFile(const std::string& first, const std::string& second) {
  std::error_code ignored;
  return fs::is_regular_file(first, ignored) && fs::equivalent(first, second, ignored);
}

std::string stemOf(std::string_view path) {
  return fs::path(path).stem();
}

std::string withSuffix(std::string_view path, std::string_view suffix) {
  return fs::path(path).replace_extension(suffix);
}

std::string ownExecutable() {
  return fs::read_symlink("/proc/self/exe");
}

void writeOutput(Cleanup& cleanup, const std::string& path, std::string_view bytes, FileMode mode) {
  if (path == "-") {
    printOutput(bytes);
  } else if (mustWriteInPlace(path)) {
    Descriptor file(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    writeAndClose(file, bytes, path);
  } else {
    replaceFile(cleanup, path, bytes, mode);
  }
}

void printOutput(std::string_view text) {
  if (!writeAll(STDOUT_FILENO, text)) failWithErrno("cannot write to standard output");
}

void printError(std::string_view text) {
  writeAll(STDERR_FILENO, text);
}

ScratchFolder::~ScratchFolder() {
  if (!path_.empty()) cleanup_.removePath(path_);
}

const std::string& ScratchFolder::path() {
  if (!path_.empty()) return path_;
  const char* chosen = std::getenv("TMPDIR");
  fs::path parent = fs::absolute(chosen != nullptr && *chosen != '\0' ? chosen : "/tmp");
  std::string pattern = parent / "sinter-XXXXXX";

  auto held = cleanup_.lock();
  if (mkdtemp(pattern.data()) == nullptr) {
    failWithErrno(fmt::format("cannot make a temporary folder in '{}'", parent.string()));
  }
  path_ = pattern;
  cleanup_.addPath(path_);
  return path_;
}

std::string ScratchFolder::newPath(std::string_view name) {
  return fmt::format("{}/{}-{}", path(), ++fileCount_, name);
}

std::string ScratchFolder::write(std::string_view name, std::string_view bytes) {
  std::string created = newPath(name);
  auto held = cleanup_.lock();
  Descriptor file(open(created.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  writeAndClose(file, bytes, created);
  return created;
}

bool Descriptor::close() {
  return !isOpen() || ::close(std::exchange(number_, -1)) == 0;
}

}  // namespace driver
