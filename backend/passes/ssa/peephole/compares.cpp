// The rules that get a compare's flags from an instruction that runs anyway.
#include <algorithm>

#include "backend/mir/builder.h"
#include "backend/mir/target.h"
#include "backend/passes/ssa/peephole/flags.h"
#include "backend/utils/motion.h"

namespace backend::peephole {
namespace {

/// The opcode without its flags: `sub` for `subs`.
Opcode plainOpcode(const Instruction& instruction) {
  return instruction.info().plainForm != op::None ? instruction.info().plainForm : instruction.opcode();
}

/// The instruction's own opcode if it sets the flags, or else the twin that does, or null.
const OpcodeInfo* flagSettingForm(const Target& target, const Instruction& instruction) {
  if (instruction.has(WritesFlags)) return &instruction.info();
  Opcode twin = instruction.info().flagSettingForm;
  if (twin == op::None) return nullptr;
  for (const Operand& operand : instruction.operands) {
    if (operand.isImmediate() && !target.acceptsImmediate(twin, instruction.shape, operand.value)) return nullptr;
  }
  return &target.opcodes[twin];
}

/// The test of `cmp x, earlier` that equals `condition` on `cmp x, later`, where the two constants are neighbours.
std::optional<Condition> stepCondition(Condition condition, int64_t earlier, int64_t later) {
  constexpr std::pair<Condition, Condition> stepsDown[] = {{Condition::Lt, Condition::Le},
                                                           {Condition::Ge, Condition::Gt},
                                                           {Condition::Below, Condition::BelowEq},
                                                           {Condition::AboveEq, Condition::Above}};
  // As unsigned numbers, -1 and 0 are at opposite ends.
  if (readsCarry(condition) && (earlier < 0) != (later < 0)) return std::nullopt;
  for (auto [atHigher, atLower] : stepsDown) {
    if (earlier < later && condition == atHigher) return atLower;
    if (earlier > later && condition == atLower) return atHigher;
  }
  return std::nullopt;
}

bool areNeighbours(const Operand& a, const Operand& b) {
  if (!a.isImmediate() || !b.isImmediate() || a.value == b.value) return false;
  return std::min(a.value, b.value) + 1 == std::max(a.value, b.value);
}

/// Unlike memory and physical registers, virtual registers hold the same value wherever they are read.
bool readsOnlyValues(const Instruction& instruction) {
  return !instruction.hasAddress() && std::ranges::none_of(instruction.operands, &Operand::isPhysical);
}

/// Makes the readers of `compare` fit for the flags of `earlier`, if those can serve.
bool adaptToEarlier(const State& state, const Instruction& compare, const Instruction& earlier) {
  Opcode arithmetic = compare.is(op::Cmp) ? op::Sub : op::And;
  bool isCompare = earlier.is(compare.opcode());
  if ((!isCompare && plainOpcode(earlier) != arithmetic) || earlier.shape != compare.shape ||
      !readsOnlyValues(earlier)) {
    return false;
  }
  const Operand& left = earlier[isCompare ? 0 : 1];
  const Operand& right = earlier[isCompare ? 1 : 2];
  if (left == compare[0] && right == compare[1]) return true;
  if (!compare.is(op::Cmp)) return false;
  if (left == compare[1] && right == compare[0]) return adaptReaders(state, compare, mirrored);
  auto step = [&](Condition condition) { return stepCondition(condition, right.value, compare[1].value); };
  return left == compare[0] && areNeighbours(right, compare[1]) && adaptReaders(state, compare, step);
}

/// The instruction before this one; at the top of a block, the branch that is the only way in.
Instruction* stepBack(const Instruction& instruction) {
  if (instruction.previous() != nullptr) return instruction.previous();
  std::span<Block* const> predecessors = instruction.block()->predecessors;
  return predecessors.size() == 1 && predecessors[0]->terminator()->is(op::Branch) ? predecessors[0]->terminator()
                                                                                   : nullptr;
}

/// x86-64 leaves the flags alone when it shifts by nothing.
bool mayShiftByZero(const Instruction& instruction) {
  if (!instruction.is(op::Shl) && !instruction.is(op::Shr) && !instruction.is(op::Sar)) return false;
  return !instruction[2].isImmediate() || instruction[2].value % (8 * instruction.shape.bytes) == 0;
}

/// Whether the producer could run just before `compare` instead, where nothing would disturb its flags.
bool canMoveDownTo(const State& state, const Instruction& producer, const Instruction& compare) {
  if (!isClearBetween(producer, compare, Calls) || producer.mayLoad()) return false;
  for (const Instruction* at = producer.next(); at != &compare; at = at->next()) {
    if (at->reads(producer.result())) return false;
  }
  return onlyComputesResult(producer, state.liveness);
}

}  // namespace

bool reuseEarlierCompare(State& state, Instruction& compare) {
  if (!readsOnlyValues(compare)) return false;
  bool hasReader = false;
  unsigned steps = 0;
  for (Instruction* at = stepBack(compare); at != nullptr && ++steps <= maxDistance; at = stepBack(*at)) {
    const OpcodeInfo* form = flagSettingForm(state.function.target, *at);
    if (form != nullptr && (at->has(WritesFlags) || !hasReader) && adaptToEarlier(state, compare, *at)) {
      Block* block = compare.block();
      at->setInfo(*form);
      state.defUse.erase(compare);
      if (at->block() != block) state.liveness.recompute(block);
      return state.fired("peephole.cmp-redundant");
    }
    if (at->has(WritesFlags | Calls)) return false;
    hasReader = hasReader || at->has(ReadsFlags);
  }
  return false;
}

bool reuseResultFlags(State& state, Instruction& compare) {
  Reg tested = comparedWithZero(compare);
  Instruction* producer = state.defUse.definition(tested);
  if (producer == nullptr || producer->result() != tested || producer->shape != compare.shape) return false;
  const OpcodeInfo* form = flagSettingForm(state.function.target, *producer);
  if (form == nullptr || !form->has(ResultFlags) || mayShiftByZero(*producer)) return false;

  uint32_t obstacles = WritesFlags | Calls | (producer->has(WritesFlags) ? 0U : ReadsFlags);
  bool mustMove = !isClearBetween(*producer, compare, obstacles);
  if (mustMove && !canMoveDownTo(state, *producer, compare)) return false;

  auto onResultFlags = [&](Condition condition) -> std::optional<Condition> {
    if (readsCarry(condition)) return std::nullopt;
    if (!readsOverflow(condition) || form->has(ClearsOverflow)) return condition;
    if (condition == Condition::Lt) return Condition::Negative;
    if (condition == Condition::Ge) return Condition::NotNegative;
    return std::nullopt;
  };
  if (!adaptReaders(state, compare, onResultFlags)) return false;
  if (mustMove) {
    moveBefore(*producer, compare);
    producer->position = compare.position;
  }
  producer->setInfo(*form);
  state.defUse.erase(compare);
  dropUnusedOutput(state, *producer);
  return state.fired("peephole.cmp-zero");
}

bool branchOnResultFlags(State& state, Instruction& branch) {
  Instruction* producer = branch.previous();
  if (producer == nullptr || producer->result() != branch[0].reg || producer->shape != branch.shape) return false;
  const OpcodeInfo* form = flagSettingForm(state.function.target, *producer);
  if (form == nullptr || !form->has(ResultFlags) || state.areFlagsLiveAfter(branch)) return false;
  producer->setInfo(*form);
  Builder builder(state.function, branch);
  state.replace(branch, *builder.branch(branch.condition, branch.branchTarget(true), branch.branchTarget(false)));
  dropUnusedOutput(state, *producer);
  return state.fired("peephole.cmp-zero");
}

bool dropUnusedOutput(State& state, Instruction& instruction) {
  if (!instruction.has(WritesFlags) || !instruction.result().isVirtual()) return false;
  const Target& target = state.function.target;
  Opcode plain = plainOpcode(instruction);
  if (!instruction.is(plain) && !state.areFlagsLiveAfter(instruction)) {
    instruction.setInfo(target.opcodes[plain]);
    return state.fired("peephole.cmp-only");
  }
  if ((plain != op::Sub && plain != op::And) || state.defUse.isUsed(instruction.result())) return false;
  Opcode compare = plain == op::Sub ? op::Cmp : op::Test;
  const Operand& right = instruction[2];
  if (!readsOnlyValues(instruction) || !instruction[1].isReg() || !state.areFlagsLiveAfter(instruction)) return false;
  if (right.isImmediate() && !target.acceptsImmediate(compare, instruction.shape, right.value)) return false;
  state.replace(instruction,
                *Builder(state.function, instruction).emit(compare, instruction.shape, {instruction[1], right}));
  return state.fired("peephole.cmp-only");
}

}  // namespace backend::peephole
