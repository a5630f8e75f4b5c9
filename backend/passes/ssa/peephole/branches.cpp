// The rules that test a condition or a bit without first putting it in a register.
#include <bit>

#include "backend/mir/builder.h"
#include "backend/mir/target.h"
#include "backend/passes/ssa/peephole/flags.h"

namespace backend::peephole {
namespace {

/// The `and` or `test` whose mask alone decides the branch, or null.
Instruction* maskingInstruction(const State& state, const Instruction& branch) {
  if (branch.is(op::Branch)) {
    Instruction* test = branch.previous();
    bool isOnlyReader = test != nullptr && test->is(op::Test) && !state.areFlagsLiveAfter(branch);
    return isOnlyReader && isEquality(branch.condition) ? test : nullptr;
  }
  Instruction* producer = state.defUse.definition(branch[0].reg);
  bool isOnlyUser = producer != nullptr && producer->is(op::And) && state.defUse.hasOneUse(branch[0].reg);
  return isOnlyUser && producer->shape == branch.shape ? producer : nullptr;
}

}  // namespace

bool testConditionDirectly(State& state, Instruction& test) {
  Reg tested = comparedWithZero(test);
  const Instruction* setter = state.defUse.definition(tested);
  if (setter == nullptr || !setter->is(op::SetCc) || !isClearBetween(*setter, test, WritesFlags | Calls)) return false;
  auto onOriginalFlags = [&](Condition condition) -> std::optional<Condition> {
    if (!isEquality(condition)) return std::nullopt;
    return condition == Condition::Ne ? setter->condition : inverted(setter->condition);
  };
  if (test.is(op::BranchZero)) {
    Builder builder(state.function, test);
    state.replace(test,
                  *builder.branch(*onOriginalFlags(test.condition), test.branchTarget(true), test.branchTarget(false)));
  } else if (adaptReaders(state, test, onOriginalFlags)) {
    state.defUse.erase(test);
  } else {
    return false;
  }
  if (!state.defUse.isUsed(tested)) state.defUse.erase(*state.defUse.definition(tested));
  return state.fired("peephole.cond-branch");
}

bool branchOnBit(State& state, Instruction& branch) {
  Instruction* masking = state.function.target.opcodes.has(op::BranchBit) ? maskingInstruction(state, branch) : nullptr;
  if (masking == nullptr) return false;
  unsigned first = masking->is(op::Test) ? 0 : 1;
  const Operand& value = (*masking)[first];
  const Operand& mask = (*masking)[first + 1];
  if (!value.isVirtual() || !mask.isImmediate()) return false;
  uint64_t bits = zeroExtended(mask.value, masking->shape.bytes);
  if (!std::has_single_bit(bits)) return false;

  Instruction* bitBranch =
      Builder(state.function, branch)
          .emit(op::BranchBit, masking->shape,
                {value.reg, std::countr_zero(bits), branch.branchTarget(true), branch.branchTarget(false)},
                branch.condition);
  state.replace(branch, *bitBranch);
  state.defUse.erase(*masking);
  return state.fired("peephole.cond-branch");
}

}  // namespace backend::peephole
