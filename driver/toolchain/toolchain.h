#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "driver/options/options.h"
#include "driver/system/process.h"

namespace driver {
class ScratchFolder;

/// Ends the assembly of a SysY program, followed by its -march. It tells a later link which library to use.
constexpr std::string_view sysyMark = "sinter: a SysY program for ";

/// What goes into one executable or shared library.
struct LinkJob {
  const Platform* platform = nullptr;
  std::vector<std::string> words;  ///< Objects, archives and linker options, in order.
  bool hasSysy = false;
  bool needsCLibrary = false;
  bool needsAvx2 = false;

  void addOption(const std::string& word);
  /// Looks into an object or an archive for what it needs.
  void addFile(const std::string& path);
};

/// Runs the system's programs: as, ld, and gcc for linking with the C library. Their results are temporary files.
class Toolchain {
 public:
  Toolchain(const Options& options, Cleanup& cleanup, ScratchFolder& scratch)
      : options_(options), cleanup_(cleanup), scratch_(scratch) {}

  /// These two return the path of what they made. `march` is empty for assembly that the user wrote.
  std::string assemble(const Platform& platform, std::string_view march, const std::string& path);
  std::string link(const LinkJob& job);

  /// The answer to a question such as `-dumpmachine` or `-print-file-name=libc.so`.
  std::string answer(const std::string& query);

 private:
  Command linkStandalone(const LinkJob& job);
  Command linkWithCLibrary(const LinkJob& job);
  Command gccFor(const Platform& platform) const;
  /// Passes on the tool's messages, and throws if it fails.
  std::string run(Command command);

  const Options& options_;
  Cleanup& cleanup_;
  ScratchFolder& scratch_;
};

/// A file or folder of sinter's own library. Throws a UserError if it is missing.
std::string libraryFile(const std::string& name);

/// The words as ld itself takes them, out of `-Wl,A,B` and `-Xlinker A`.
std::vector<std::string> asLinkerWords(const std::vector<std::string>& words);

/// The command that runs an executable: directly, or under qemu if it is foreign.
Command commandToRun(const Platform& platform, const std::string& executable);

}  // namespace driver
