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

/// `%next = add %i, 1; use %i` becomes `use %i; %next = add %i, 1`, so that the two are never live together.
void delaySteps(MachineFunction& function, const DefUse& defUse, std::span<const BlockEdge> backEdges,
                const Context& context) {
  if (backEdges.empty()) return;
  PhysicalLiveness liveness(function);
  for (const BlockEdge& edge : backEdges) {
    if (edge.to->predecessors.size() > maxDelay) continue;
    for (const Instruction* phi = edge.to->first(); phi->is(op::Phi); phi = phi->next()) {
      size_t index = 0;
      while (phi->incomingBlock(index) != edge.from) ++index;
      Instruction* step = defUse.definition(phi->incomingValue(index).reg);
      if (step == nullptr || !isMovable(*step) || step->mayLoad() || step->has(ReadsFlags | MayTrap)) continue;
      if (Instruction* reader = lastPassableReader(liveness, *step, phi->result())) {
        step->block()->insert(reader->next(), step);
        context.count("phi-elimination.delay");
      }
    }
  }
}

void prepareEdges(MachineFunction& function, const DefUse& defUse, const Context& context) {
  support::DepthFirstSearch search(graphOf(function));
  std::vector<BlockEdge> backEdges;
  std::vector<BlockEdge> critical;
  for (Block* block : function.blocks) {
    if (!block->first()->is(op::Phi)) continue;
    for (Block* predecessor : block->predecessors) {
      if (search.isAncestor(block->index, predecessor->index)) {
        backEdges.push_back({predecessor, block});
      } else if (isCritical({predecessor, block})) {
        critical.push_back({predecessor, block});
      }
    }
  }
  if (!backEdges.empty()) delaySteps(function, defUse, backEdges, context);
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
