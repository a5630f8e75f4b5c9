#include "backend/passes/ssa/machine_sink/machine_sink.h"

#include <algorithm>

#include "backend/passes/ssa/machine_sink/steps.h"

namespace backend {
namespace {

/// Sinking onto a new edge can free operands that want an edge further up.
constexpr unsigned maxSplitRounds = 3;

/// `%a = mul %x, %y; %b = copy %a` becomes the multiplication alone, which can then sink to the users of %b.
bool coalesceTrivialCopies(MachineFunction& function, Context& context, DefUse& defUse) {
  bool changed = false;
  for (Block* block : function.blocks) {
    for (Instruction& copy : *block) {
      if (!copy.is(op::Copy) || !copy[0].isVirtual() || !defUse.hasOneUse(copy[1].reg)) continue;
      const Instruction* producer = defUse.definition(copy[1].reg);
      if (producer == nullptr || producer->is(op::Copy)) continue;
      if (function.classOf(copy[0].reg) != function.classOf(copy[1].reg) || copy[1].part != 0) continue;
      defUse.remove(copy);
      defUse.replaceAllUses(copy[0].reg, copy[1].reg);
      copy.erase();
      context.count("machine-sink.coalesce");
      changed = true;
    }
  }
  return changed;
}

}  // namespace

RegisterPressure& sink::State::pressure() {
  if (!pressure_) pressure_.emplace(function);
  return *pressure_;
}

int sink::State::extraRegisters(const Instruction& instruction, const Block* block) {
  std::vector<Reg> inputs;
  for (const Operand& operand : instruction.operands) {
    if (operand.isUse() && std::ranges::find(inputs, operand.reg) == inputs.end()) inputs.push_back(operand.reg);
  }
  if (inputs.size() <= 1) return 0;
  std::erase_if(inputs, [&](Reg reg) { return pressure().liveness().isLiveIn(block, reg); });
  return std::max(static_cast<int>(inputs.size()) - 1, 0);
}

bool runMachineSink(MachineFunction& function, Context& context) {
  DefUse defUse(function);
  bool changed = coalesceTrivialCopies(function, context, defUse);
  for (unsigned round = 0;; ++round) {
    sink::State state(function, context, defUse);
    std::vector<BlockEdge> wantedEdges;
    if (round == 0 && sink::foldIntoUsers(state)) changed = true;
    if (sink::sinkToColderBlocks(state, wantedEdges)) changed = true;
    if (wantedEdges.empty() || round == maxSplitRounds) return sink::sinkIntoCycles(state) || changed;

    size_t blockCount = function.blocks.size();
    splitEdges(function, wantedEdges);
    context.count("machine-sink.split-edge", function.blocks.size() - blockCount);
    changed = true;
  }
}

}  // namespace backend
