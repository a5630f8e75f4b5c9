#include "backend/passes/ssa/peephole/peephole.h"

#include "backend/mir/builder.h"
#include "backend/mir/target.h"
#include "backend/passes/ssa/peephole/rewrites.h"
#include "backend/utils/motion.h"

namespace backend {
namespace peephole {

State::State(MachineFunction& function, Context& context)
    : function(function), context(context), defUse(function), liveness(function), lastCopies(function.registerCount()) {
  numberInstructions(function);
}

bool State::fired(std::string_view statistic) {
  context.count(statistic);
  hasChanged_ = true;
  return true;
}

bool State::areFlagsLiveAfter(const Instruction& instruction) const {
  return liveness.isLiveAfter(instruction, UnitSet::flags());
}

void State::replace(Instruction& old, Instruction& replacement) {
  replacement.position = old.position;
  replacement.takenPercent = old.takenPercent;
  defUse.erase(old);
  defUse.add(replacement);
}

void State::replaceByCopy(Instruction& old, Reg source) {
  for (Instruction* user : defUse.users(old.result())) {
    if (user->is(op::Widen)) user->setInfo(function.target.opcodes[op::Zext32]);
  }
  replace(old, *Builder(function, old).copy(old.result(), source, old[0].bytes));
}

void State::eraseIfUnused(Reg reg) {
  Instruction* definition = defUse.definition(reg);
  if (definition != nullptr && !defUse.isUsed(reg) && onlyComputesResult(*definition, liveness)) {
    defUse.erase(*definition);
  }
}

namespace {

void rewrite(State& state, Instruction& instruction) {
  if (instruction.is(op::Phi)) return;
  if (state.function.target.opcodes.has(op::Tuple)) readPartAtSource(state, instruction);
  switch (instruction.opcode()) {
    case op::Copy: mergeDuplicateCopy(state, instruction); return;
    case op::Bitcast:
      if (avoidCrossBankCopy(state, instruction)) return;
      break;
    case op::Zext8:
    case op::Zext16:
    case op::Zext32:
    case op::Sext8:
    case op::Sext16:
    case op::Sext32: reuseExtension(state, instruction); break;
    case op::Branch: branchOnBit(state, instruction); return;
    case op::BranchZero:
      if (testConditionDirectly(state, instruction) || branchOnBit(state, instruction)) return;
      branchOnResultFlags(state, instruction);
      return;
    default: break;
  }
  foldConstantInput(state, instruction);
  if (instruction.block() == nullptr) return;
  if (instruction.is(op::Cmp) || instruction.is(op::Test)) {
    if (testConditionDirectly(state, instruction) || reuseEarlierCompare(state, instruction)) return;
    reuseResultFlags(state, instruction);
  } else {
    dropUnusedOutput(state, instruction);
  }
}

}  // namespace
}  // namespace peephole

bool runPeephole(MachineFunction& function, Context& context) {
  peephole::State state(function, context);
  for (Block* block : function.blocks) {
    for (Instruction& instruction : *block) peephole::rewrite(state, instruction);
  }
  // These come second because a memory operand hides an instruction from the rules above.
  for (Block* block : function.blocks) {
    for (Instruction& instruction : *block) {
      if (instruction.is(op::Phi)) {
        peephole::tieRecurrence(state, instruction);
      } else {
        peephole::foldLoadedInput(state, instruction);
      }
    }
  }
  return state.hasChanged();
}

}  // namespace backend
