#include "backend/passes/physical/known_value.h"

#include <algorithm>
#include <optional>

#include "backend/analysis/effects.h"
#include "backend/mir/context.h"

namespace backend {
namespace {

/// How many instructions are examined on either side of a branch.
constexpr unsigned maxDistance = 32;

/// The low `bytes` of a register hold `value`.
struct KnownValue {
  Reg reg;
  unsigned bytes;
  int64_t value;
  std::string_view statistic;
};

KnownValue knownZero(Reg reg, unsigned bytes) {
  return {reg, bytes, 0, "known-value.zero"};
}

/// What holds when this instruction sets the flags to "equal".
std::optional<KnownValue> meaningOfEqual(const Instruction& setter) {
  if (setter.operands.empty() || !setter[0].isReg() || setter[0].reg.bank() != Bank::General) return std::nullopt;
  if (setter.is(op::Cmp) && setter[1].isImmediate() && setter[1].value != 0) {
    return KnownValue{setter[0].reg, setter.shape.bytes, setter[1].value, "known-value.imm"};
  }
  bool isShift = setter.is(op::Shl) || setter.is(op::Shr) || setter.is(op::Sar);  // By zero, it would set no flags.
  bool testsZero = (setter.is(op::Cmp) && setter[1].isImmediate()) || (setter.is(op::Test) && setter[0] == setter[1]) ||
                   (setter.has(ResultFlags) && setter.result() && !isShift);
  return testsZero ? std::optional(knownZero(setter[0].reg, setter.shape.bytes)) : std::nullopt;
}

/// What a branch on equality has tested, if the register still holds it.
std::optional<KnownValue> testedValue(const MachineFunction& function, const Instruction& branch) {
  if (branch.is(op::BranchZero)) return knownZero(branch[0].reg, branch.shape.bytes);
  if (!branch.is(op::Branch)) return std::nullopt;
  UnitSet written;
  unsigned steps = 0;
  for (const Instruction* at = branch.previous(); at != nullptr && ++steps <= maxDistance; at = at->previous()) {
    if (at->has(WritesFlags | Calls)) {
      std::optional<KnownValue> known = meaningOfEqual(*at);
      return known && !written.has(known->reg) ? known : std::nullopt;
    }
    written |= writtenUnits(function, *at);
  }
  return std::nullopt;
}

/// The register at the other end of a copy from `reg`; none if `reg` is at neither end.
Reg otherEnd(const Instruction& copy, Reg reg) {
  if (copy[0].reg == reg) return copy[1].reg;
  return copy[1].reg == reg ? copy[0].reg : Reg();
}

/// Adds the registers that equal the first one at the branch, because of a copy in either direction.
void addCopies(const MachineFunction& function, const Instruction& branch, std::vector<KnownValue>& facts) {
  KnownValue tested = facts.front();
  UnitSet written;
  unsigned steps = 0;
  for (const Instruction* at = branch.previous(); at != nullptr && ++steps <= maxDistance; at = at->previous()) {
    Reg other = at->is(op::Copy) && !(*at)[1].isUndefined ? otherEnd(*at, tested.reg) : Reg();
    if (other && !written.has(other) && !written.has(tested.reg)) {
      unsigned bytes = std::min<unsigned>(tested.bytes, at->shape.bytes);
      facts.push_back({other, bytes, tested.value, "known-value.via-copy"});
    }
    written |= writtenUnits(function, *at);
  }
}

/// The result may promise more bytes than the instruction has, if later code relies on the cleared upper half.
bool repeats(const Instruction& instruction, const KnownValue& known) {
  if (!instruction.is(op::Imm) || instruction[0].reg != known.reg || instruction[0].bytes > known.bytes) return false;
  return zeroExtended(instruction[1].value, instruction.shape.bytes) == zeroExtended(known.value, instruction[0].bytes);
}

bool eraseRepeats(const MachineFunction& function, Context& context, Block* block, std::vector<KnownValue> facts) {
  bool changed = false;
  unsigned steps = 0;
  for (Instruction& instruction : *block) {
    if (facts.empty() || ++steps > maxDistance) break;
    auto known = std::ranges::find_if(facts, [&](const KnownValue& fact) { return repeats(instruction, fact); });
    if (known != facts.end()) {
      instruction.erase();
      context.count(known->statistic);
      changed = true;
    } else {
      UnitSet written = writtenUnits(function, instruction);
      std::erase_if(facts, [&](const KnownValue& fact) { return written.has(fact.reg); });
    }
  }
  return changed;
}

}  // namespace

bool runKnownValue(MachineFunction& function, Context& context) {
  bool changed = false;
  for (const Block* block : function.blocks) {
    const Instruction& branch = *block->terminator();
    if (!isEquality(branch.condition) || block->successors.size() != 2) continue;
    Block* equalSide = branch.branchTarget(branch.condition == Condition::Eq);
    std::optional<KnownValue> tested =
        equalSide->predecessors.size() == 1 ? testedValue(function, branch) : std::nullopt;
    if (!tested) continue;
    std::vector<KnownValue> facts = {*tested};
    addCopies(function, branch, facts);
    if (eraseRepeats(function, context, equalSide, std::move(facts))) changed = true;
  }
  return changed;
}

}  // namespace backend
