// The rules that choose what stands in an instruction's operands.
#include <algorithm>

#include "backend/analysis/effects.h"
#include "backend/passes/ssa/peephole/rewrites.h"
#include "backend/utils/rewrite.h"

namespace backend::peephole {
namespace {

constexpr unsigned maxRecurrenceLength = 3;

/// Where input `index` would be after commuting; `index` itself if it cannot move.
unsigned commutedIndex(const Instruction& instruction, unsigned index) {
  if (!instruction.has(Commutes) || index < firstCommutable(instruction)) return index;
  return index == firstCommutable(instruction) ? index + 1 : index - 1;
}

/// Calls `fold(position)` for input `index`; failing that, swaps the inputs if they commute and tries its new position.
template <typename Fold>
bool foldEitherWay(State& state, Instruction& instruction, unsigned index, Fold fold) {
  state.defUse.remove(instruction);
  bool folded = fold(index);
  if (!folded && commutedIndex(instruction, index) != index && commute(state.function, instruction)) {
    folded = fold(commutedIndex(instruction, index));
    if (!folded) commute(state.function, instruction);
  }
  state.defUse.add(instruction);
  return folded;
}

/// Whether the table allows the kind of operand that `takes` names at input `index`, or where commuting puts it.
bool mayTake(const Instruction& instruction, unsigned index, bool OperandSpec::*takes) {
  if (!instruction[index].isUse() || !instruction[index].isVirtual()) return false;
  const auto& specs = instruction.info().specs;
  return specs[index].*takes || specs[commutedIndex(instruction, index)].*takes;
}

bool leavesInputAsItIs(const Instruction& instruction) {
  bool hasZeroIdentity =
      instruction.is(op::Add) || instruction.is(op::Sub) || instruction.is(op::Or) || instruction.is(op::Xor);
  return hasZeroIdentity && instruction[0].isVirtual() && instruction[1].isReg() && instruction[2].isImmediate() &&
         instruction[2].value == 0;
}

/// If the load's address outlived its successor in a loop, the two would need separate registers and a copy.
bool advancesAddress(const State& state, const Instruction& instruction, const Instruction& load) {
  int tied = instruction.tiedOperand();
  if (tied < 0 || !load.reads(instruction[tied].reg)) return false;
  const Instruction* definition = state.defUse.definition(instruction[tied].reg);
  return definition != nullptr && definition->is(op::Phi);
}

bool canDelayLoad(const State& state, const Instruction& load, const Instruction& user) {
  if (!isMovable(load)) return false;
  unsigned steps = 0;
  for (const Instruction* at = user.previous(); at != &load; at = at->previous()) {
    if (at == nullptr || ++steps > maxDistance || at->has(Calls) || advancesAddress(state, *at, load)) return false;
    if (mustStayOrdered(state.function, load, *at, true)) return false;
  }
  return true;
}

}  // namespace

bool foldConstantInput(State& state, Instruction& instruction) {
  if (instruction.shape.lane != 0) return false;
  for (unsigned index = instruction.info().specCount; index-- > 0;) {
    if (!mayTake(instruction, index, &OperandSpec::takesImmediate)) continue;
    Reg input = instruction[index].reg;
    CopyRoot root = copyRoot(state.function, state.defUse, input);
    const Instruction* constant = state.defUse.definition(root.reg);
    if (constant == nullptr || !constant->is(op::Imm) || root.bytes < instruction[index].bytes) continue;
    if (constant->shape.bytes < instruction[index].bytes || state.function.bankOf(input) != Bank::General) continue;
    int64_t value = signExtended((*constant)[1].value, instruction[index].bytes);
    auto fold = [&](unsigned position) { return foldImmediate(state.function, instruction, position, value); };
    if (!foldEitherWay(state, instruction, index, fold)) continue;

    if (root.reg != input) state.context.count("copy-root.resolved");
    state.eraseIfUnused(input);
    if (leavesInputAsItIs(instruction) && !(instruction.has(WritesFlags) && state.areFlagsLiveAfter(instruction))) {
      state.replaceByCopy(instruction, instruction[1].reg);
    }
    return state.fired("peephole.fold-imm");
  }
  return false;
}

bool foldLoadedInput(State& state, Instruction& instruction) {
  if (instruction.hasAddress()) return false;
  for (unsigned index = instruction.info().specCount; index-- > 0;) {
    if (!mayTake(instruction, index, &OperandSpec::takesMemory) || !state.defUse.hasOneUse(instruction[index].reg)) {
      continue;
    }
    Instruction* load = state.defUse.definition(instruction[index].reg);
    if (load == nullptr || !load->is(op::Load) || load->block() != instruction.block()) continue;
    auto fold = [&](unsigned position) {
      return foldMemory(state.function, instruction, position, load->address(), load->accessBytes());
    };
    if (!canDelayLoad(state, *load, instruction) || !foldEitherWay(state, instruction, index, fold)) continue;
    state.defUse.erase(*load);
    return state.fired("peephole.fold-load");
  }
  return false;
}

bool tieRecurrence(State& state, Instruction& phi) {
  std::vector<Instruction*> toCommute;
  Reg value = phi.result();
  for (unsigned length = 0; length < maxRecurrenceLength && state.defUse.hasOneUse(value); ++length) {
    Instruction& link = *state.defUse.users(value).front();
    if (link.tiedOperand() < 0) return false;
    if (link[link.tiedOperand()].reg != value) {
      if (link[commutedIndex(link, link.tiedOperand())].reg != value) return false;
      toCommute.push_back(&link);
    }
    value = link.result();
    if (!phi.reads(value)) continue;
    for (Instruction* instruction : toCommute) {
      if (commute(state.function, *instruction)) state.fired("peephole.recurrence");
    }
    return !toCommute.empty();
  }
  return false;
}

}  // namespace backend::peephole
