#pragma once

#include <functional>

namespace driver {
struct Session;

/// Runs `work` on a thread with a large stack, and exits with its result.
///
/// Meanwhile the calling thread waits for signals, so that an interrupt or a crash is dealt with in ordinary code
/// instead of in a handler. However the run ends, its temporary files and child processes go with it. Errors
/// that `work` throws are printed, and become the exit codes 1 and 70.
[[noreturn]] void supervise(const std::function<int(Session&)>& work);

}  // namespace driver
