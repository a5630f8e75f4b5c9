#include "backend/passes/phi_elimination.h"

#include <algorithm>

#include "backend/mir/builder.h"
#include "backend/mir/cfg_edit.h"
#include "backend/mir/context.h"
#include "backend/mir/control_flow.h"
#include "backend/mir/def_use.h"
#include "backend/mir/effects.h"
#include "backend/mir/physical_liveness.h"
#include "backend/mir/target.h"
#include "backend/regalloc/linear_order.h"

namespace backend {
namespace {

/// How many instructions the step of a loop variable may move down.
constexpr unsigned maxDelay = 200;
/// How many instructions are examined to see that an extension is needless.
constexpr size_t maxProducers = 48;
/// Marks a phi in place of its position.
constexpr uint32_t wasWidened = 0;

/// The instructions that `reg` comes from, through phis, if every one of them clears the upper half; else nothing.
std::vector<Instruction*> findClearingProducers(const MachineFunction& function, const DefUse& defUse, Reg reg) {
  std::vector<Instruction*> producers;
  std::vector<Reg> worklist = {reg};
  while (!worklist.empty()) {
    Instruction* producer = defUse.definition(worklist.back());
    if (producer == nullptr || producer->result() != worklist.back()) return {};
    worklist.pop_back();
    if (std::ranges::find(producers, producer) != producers.end()) continue;
    producers.push_back(producer);
    if (!producer->is(op::Phi)) {
      if (!clearsUpperHalf(function, *producer)) return {};
    } else if (producer->shape.bytes == 8 || producers.size() + producer->incomingCount() > maxProducers) {
      // A wide phi that was narrow before has been checked already.
      if (producer->position != wasWidened) return {};
    } else {
      for (size_t index = 0; index < producer->incomingCount(); ++index)
        worklist.push_back(producer->incomingValue(index).reg);
    }
  }
  return producers;
}

void relyOnUpperHalf(MachineFunction& function, Instruction& producer) {
  function.setClass(producer.result(), {Bank::General, 8});
  producer[0].bytes = 8;
  if (!producer.is(op::Phi)) return;
  producer.shape = 8;
  producer.position = wasWidened;
  for (size_t index = 0; index < producer.incomingCount(); ++index) producer.incomingValue(index).bytes = 8;
}

/// An explicit `zext32` of producers that clear the upper half is as free as a `widen`.
void settleExtensions(MachineFunction& function, const DefUse& defUse, const Context& context) {
  numberInstructions(function);
  for (const Block* block : function.blocks) {
    for (Instruction& extension : *block) {
      if (!extension.is(op::Widen) && !(extension.is(op::Zext32) && context.optimise)) continue;
      std::vector<Instruction*> producers = findClearingProducers(function, defUse, extension[1].reg);
      extension.setInfo(function.target.opcodes[producers.empty() ? op::Zext32 : op::Copy]);
      if (producers.empty()) continue;
      for (Instruction* producer : producers) relyOnUpperHalf(function, *producer);
      extension[1].bytes = 8;
      extension.shape = 8;
      context.count("phi-elimination.free-extension");
    }
  }
}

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

void delaySteps(MachineFunction& function, const DefUse& defUse, std::span<const BlockEdge> backEdges,
                const Context& context) {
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

bool eliminatePhis(MachineFunction& function, Context& context) {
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
