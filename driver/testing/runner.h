#pragma once

namespace driver {
class Cleanup;
struct Options;

/// `sinter --test`: runs every check in parallel, reports the failures, and returns the exit code.
///
/// Each compilation is a process of its own, so that a crash or a hang fails one check and no more.
int runTests(const Options& options, Cleanup& cleanup);

}  // namespace driver
