#include "backend/passes/framed/loop_align.h"

#include <algorithm>

#include "backend/analysis/control_flow.h"
#include "backend/mir/context.h"
#include "backend/mir/target.h"

namespace backend {
namespace {

/// For one call of the function.
constexpr double minFrequency = 2;

/// A longer loop spans several blocks of fetched code wherever it starts.
constexpr unsigned maxInstructions = 40;
/// The padding is run once for each entry, and takes room.
constexpr double minRounds = 4;

bool isShortAndBusy(const MachineFunction& function, const support::Cycle& cycle, const ControlFlow& flow) {
  unsigned size = 0;
  for (support::Node node : cycle.nodes) {
    for (const Instruction& instruction : *function.blocks[node]) {
      if (++size > maxInstructions || instruction.has(Calls)) return false;
    }
  }
  double entries = 0;
  for (const Block* from : function.blocks[cycle.header]->predecessors) {
    if (std::ranges::count(cycle.nodes, from->index) == 0) entries += flow.frequency(from) / from->successors.size();
  }
  return flow.frequencies.of(cycle.header) >= std::max(minFrequency, minRounds * entries);
}

}  // namespace

bool runLoopAlign(MachineFunction& function, Context& context) {
  if (function.target.loopAlignment == 0) return false;
  ControlFlow flow(function);
  bool changed = false;
  for (const support::Cycle& cycle : flow.cycles.cycles()) {
    if (!cycle.children.empty() || !isShortAndBusy(function, cycle, flow)) continue;
    function.blocks[std::ranges::min(cycle.nodes)]->isAligned = true;
    context.count("loop-align.aligned");
    changed = true;
  }
  return changed;
}

}  // namespace backend
