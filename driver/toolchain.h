#pragma once

#include <string>
#include <vector>

#include "driver/options.h"
#include "driver/system/process.h"

namespace driver {
class ScratchFolder;

/// What goes into one executable.
struct LinkJob {
  const Platform* platform = nullptr;
  std::vector<std::string> words;  ///< Objects, archives and linker options, in order.
  bool hasSysy = false;
  bool needsCLibrary = false;
  bool needsAvx2 = false;
};

/// Runs the system's programs: cpp, as, ld, and gcc for linking with the C library. Their results are temporary files.
class Toolchain {
 public:
  Toolchain(const Options& options, Cleanup& cleanup, ScratchFolder& scratch)
      : options_(options), cleanup_(cleanup), scratch_(scratch) {}

  /// Returns the preprocessed text of a C file, and writes its make rule if asked to. `object` is the rule's target.
  std::string preprocess(const std::string& path, const std::string& object);

  /// These two return the path of what they made.
  std::string assemble(const Platform& platform, const std::string& path);
  std::string link(const LinkJob& job);

 private:
  Command linkStandalone(const LinkJob& job);
  Command linkWithCLibrary(const LinkJob& job);
  /// Passes on the tool's messages, and throws if it fails.
  std::string run(Command command);

  const Options& options_;
  Cleanup& cleanup_;
  ScratchFolder& scratch_;
};

/// The command that runs an executable: directly, or under qemu if it is foreign.
Command commandToRun(const Platform& platform, const std::string& executable);

}  // namespace driver
