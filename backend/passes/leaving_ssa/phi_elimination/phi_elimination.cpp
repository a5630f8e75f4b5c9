#include "backend/passes/leaving_ssa/phi_elimination/phi_elimination.h"

#include "backend/analysis/control_flow.h"
#include "backend/analysis/def_use.h"
#include "backend/analysis/effects.h"
#include "backend/analysis/physical_liveness.h"
#include "backend/mir/builder.h"
#include "backend/mir/context.h"
#include "backend/passes/leaving_ssa/phi_elimination/extensions.h"
#include "backend/passes/leaving_ssa/phi_elimination/linear_order.h"
#include "backend/utils/cfg_edit.h"

namespace backend {
namespace {

/// How many instructions the step of a loop variable may move down.
constexpr unsigned maxDelay = 200;

/// The last instruction that reads `old` and that `step` can move below, or null.
Instruction* lastPassableReader(const PhysicalLiveness& liveness, const Instruction& step, Reg old) {
  Instruction* last = nullptr;
  unsigned distance = 0;
  for (Instruction* at = step.next(); !at->isTerminator() && distance < maxDelay; at = at->next(), ++distance) {
    if (at->reads(step.result())) break;
    if (at->reads(old)) last = at;
  }
  if (last == nullptr || !step.has(WritesFlags)) return last;
  bool areFlagsFree = !liveness.isLiveAfter(step, UnitSet::flags()) && !liveness.isLiveAfter(*last, UnitSet::flags());
  return areFlagsFree ? last : nullptr;
}

/// The register that the phi's result will best share with: itself round a loop, or else what another way in brings.
Reg replacedBy(const Instruction& step, const Instruction& phi, bool isBackEdge) {
  if (isBackEdge) return phi.result();
  bool addsConstant = step.is(op::Add) && step[2].isImmediate();
  return addsConstant && phi.reads(step[1].reg) ? step[1].reg : Reg();
}

/// `%next = add %i, 1; use %i` becomes `use %i; %next = add %i, 1`, so that the two are never live together.
void delaySteps(MachineFunction& function, const DefUse& defUse, const support::DepthFirstSearch& search,
                const Context& context) {
  std::optional<PhysicalLiveness> liveness;
  for (const Block* block : function.blocks) {
    if (block->predecessors.size() > maxDelay) continue;
    for (const Instruction* phi = block->first(); phi->is(op::Phi); phi = phi->next()) {
      for (size_t index = 0; index < phi->incomingCount(); ++index) {
        Instruction* step = defUse.definition(phi->incomingValue(index).reg);
        if (step == nullptr || !isMovable(*step) || step->mayLoad() || step->has(ReadsFlags | MayTrap)) continue;
        Reg old = replacedBy(*step, *phi, search.isAncestor(block->index, phi->incomingBlock(index)->index));
        if (!old) continue;
        if (!liveness) liveness.emplace(function);
        if (Instruction* reader = lastPassableReader(*liveness, *step, old)) {
          step->block()->insert(reader->next(), step);
          context.count("phi-elimination.delay");
        }
      }
    }
  }
}

void prepareEdges(MachineFunction& function, const DefUse& defUse, const Context& context) {
  support::DepthFirstSearch search(graphOf(function));
  std::vector<BlockEdge> critical;
  for (Block* block : function.blocks) {
    if (!block->first()->is(op::Phi)) continue;
    for (Block* predecessor : block->predecessors) {
      bool isBackEdge = search.isAncestor(block->index, predecessor->index);
      if (!isBackEdge && isCritical({predecessor, block})) critical.push_back({predecessor, block});
    }
  }
  delaySteps(function, defUse, search, context);
  splitEdges(function, critical);
  putSideExitsLast(function);
}

/// Above a final comparison, so that it stays next to its branch.
Instruction* placeForCopies(const Block* block) {
  Instruction* previous = block->terminator()->previous();
  bool isComparison = previous != nullptr && (previous->is(op::Cmp) || previous->is(op::Test));
  return isComparison ? previous : block->terminator();
}

void lowerPhi(MachineFunction& function, Instruction& phi) {
  Reg shared = function.newRegister(function.classOf(phi.result()));
  Shape shape(phi.shape.bytes, 0, phi.shape.count);
  Builder builder(function, phi.block(), &phi);
  builder.copy(phi.result(), shared, shape);
  for (size_t index = 0; index < phi.incomingCount(); ++index) {
    builder.moveTo(phi.incomingBlock(index), placeForCopies(phi.incomingBlock(index)));
    builder.emit(op::Copy, shape, {shared, phi.incomingValue(index)});
  }
  phi.erase();
}

}  // namespace

bool runPhiElimination(MachineFunction& function, Context& context) {
  DefUse defUse(function);
  if (context.optimise) prepareEdges(function, defUse, context);
  settleExtensions(function, defUse, context);
  for (const Block* block : function.blocks) {
    for (Instruction& instruction : *block) {
      if (!instruction.is(op::Phi)) break;
      lowerPhi(function, instruction);
    }
  }
  return true;
}

}  // namespace backend
