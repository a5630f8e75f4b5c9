#include "backend/passes/ssa/machine_cse.h"

#include "backend/analysis/def_use.h"
#include "backend/analysis/effects.h"
#include "backend/analysis/physical_liveness.h"
#include "backend/mir/context.h"
#include "backend/mir/target.h"
#include "backend/utils/motion.h"
#include "backend/utils/twins.h"

namespace backend {
namespace {

/// How far apart two equal instructions may be, if the second is easy to compute again. A call counts as further.
constexpr uint32_t maxEasyDistance = 100;

bool isCandidate(const Instruction& instruction, const PhysicalLiveness& liveness) {
  if (instruction.is(op::Copy) || instruction.is(op::Undef)) return false;
  return (!instruction.mayLoad() || instruction.facts().isReadOnly) && onlyComputesResult(instruction, liveness);
}

bool paysToReuse(const Target& target, const Instruction& instruction, const Instruction& twin) {
  bool isCheap = target.isCheap(instruction);
  bool isConstant = isRematerialisable(instruction);
  if (!isCheap && !isConstant) return true;
  if (isCheap && isConstant && twin.block() != instruction.block()) return false;
  return instruction.position - twin.position <= maxEasyDistance;
}

}  // namespace

bool runMachineCse(MachineFunction& function, Context& context) {
  support::DominatorTree dominators(graphOf(function));
  PhysicalLiveness liveness(function);
  DefUse defUse(function);
  TwinTable twins(function);
  twins.reserve(function.registerCount());
  bool changed = false;
  for (support::Node node : dominators.preorder()) {
    // Positions measure the distance from the entry along the dominator tree.
    uint32_t position = node == 0 ? 0 : function.blocks[dominators.parent(node)]->terminator()->position;
    for (Instruction& instruction : *function.blocks[node]) {
      position += instruction.has(Calls) ? maxEasyDistance : 1;
      instruction.position = position;
      if (!isCandidate(instruction, liveness)) continue;
      Instruction* twin = twins.find(instruction);
      if (twin != nullptr && dominators.dominates(twin->block()->index, node) &&
          paysToReuse(function.target, instruction, *twin)) {
        replaceByTwin(defUse, instruction, *twin);
        context.count("machine-cse.reused");
        changed = true;
      } else {
        twins.add(instruction);
      }
    }
  }
  return changed;
}

}  // namespace backend
