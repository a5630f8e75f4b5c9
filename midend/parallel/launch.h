#pragma once

#include <string_view>

#include "midend/parallel/outline.h"

namespace midend {
class SsaRepair;

/// The runtime's `void (ptr task, ptr record, i64 trips, i64 alone, i64 threads)`, in stdlib/runtime/threads.c.
constexpr std::string_view launcherName = "__sinter_parallel";

/// Puts a way round the loop before it: with enough work, and if the checks pass, threads run the task instead.
void launchInsteadOfLoop(const ParallelPlan& plan, const Task& task, SsaRepair& repair);

}  // namespace midend
