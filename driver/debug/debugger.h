#pragma once

#include <string>

namespace driver {
class ScratchFolder;
struct Options;
struct Platform;
struct Session;

/// --gdb: opens gdb on an executable, and returns gdb's exit code. A foreign program runs under qemu, whose stub
/// listens on a socket in the private scratch folder: given a port, it would listen on every network interface.
int openDebugger(const Platform& platform, const std::string& executable, const Options& options, Session& session,
                 ScratchFolder& scratch);

}  // namespace driver
