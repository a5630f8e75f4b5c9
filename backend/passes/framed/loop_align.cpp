#include "backend/passes/framed/loop_align.h"

#include <algorithm>

#include "backend/analysis/control_flow.h"
#include "backend/mir/context.h"
#include "backend/mir/target.h"

namespace backend {
namespace {

/// For one call of the function.
constexpr double minFrequency = 2;

}  // namespace

bool runLoopAlign(MachineFunction& function, Context& context) {
  if (function.target.loopAlignment == 0) return false;
  ControlFlow flow(function);
  bool changed = false;
  for (const support::Cycle& cycle : flow.cycles.cycles()) {
    if (!cycle.children.empty() || flow.frequencies.of(cycle.header) < minFrequency) continue;
    function.blocks[std::ranges::min(cycle.nodes)]->isAligned = true;
    context.count("loop-align.aligned");
    changed = true;
  }
  return changed;
}

}  // namespace backend
