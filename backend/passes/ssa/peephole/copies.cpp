// The rules that keep fewer copies of a value alive.
#include <algorithm>

#include "backend/mir/builder.h"
#include "backend/passes/ssa/peephole/rewrites.h"
#include "backend/passes/ssa/peephole/value_tracker.h"
#include "backend/utils/twins.h"

namespace backend::peephole {
namespace {

constexpr size_t maxUsers = 64;
constexpr size_t maxPhis = 10;

bool isPhi(const Instruction* instruction) {
  return instruction->is(op::Phi);
}

/// Rebuilds a tree of phis in another bank, where every value that flows into it came from.
class PhiMover {
 public:
  PhiMover(State& state, RegClass wanted) : state_(state), tracker_(state.function, state.defUse), wanted_(wanted) {}

  bool canMove(Reg reg) {
    if (Reg source = sourceOf(reg)) return state_.function.classOf(source) == wanted_;
    const Instruction* phi = phiOf(reg);
    if (phi == nullptr || seen_.size() == maxPhis || std::ranges::find(seen_, phi) != seen_.end()) return false;
    seen_.push_back(phi);
    for (size_t index = 0; index < phi->incomingCount(); ++index) {
      if (!canMove(phi->incomingValue(index).reg)) return false;
    }
    return true;
  }

  Reg move(Reg reg) {
    if (Reg source = sourceOf(reg)) return source;
    Instruction& old = *phiOf(reg);
    Reg result = state_.function.newRegister(wanted_);
    Instruction* phi = Builder(state_.function, old).emit(op::Phi, shapeOf(wanted_), {result});
    for (size_t index = 0; index < old.incomingCount(); ++index) {
      phi->addIncoming(move(old.incomingValue(index).reg), old.incomingBlock(index));
    }
    phi->position = old.position;
    state_.defUse.add(*phi);
    return result;
  }

 private:
  Reg sourceOf(Reg reg) const { return tracker_.inBank(reg, wanted_.bytes, wanted_.bank); }

  Instruction* phiOf(Reg reg) const {
    Instruction* definition = state_.defUse.definition(tracker_.origin(reg, wanted_.bytes));
    bool suits = definition != nullptr && isPhi(definition) && definition->shape.bytes >= wanted_.bytes;
    return suits ? definition : nullptr;
  }

  State& state_;
  ValueTracker tracker_;
  RegClass wanted_;
  std::vector<const Instruction*> seen_;
};

}  // namespace

bool reuseExtension(State& state, Instruction& extension) {
  if (!extension[0].isVirtual() || !extension[1].isVirtual()) return false;
  Reg wide = extension[0].reg;
  Reg narrow = extension[1].reg;
  std::span<Instruction* const> wideUsers = state.defUse.users(wide);
  std::span<Instruction* const> narrowUsers = state.defUse.users(narrow);
  if (narrowUsers.size() == 1 || narrowUsers.size() > maxUsers || wideUsers.size() > maxUsers) return false;
  // A value that goes round a loop stays live anyway, and the extension would lengthen its chain.
  const Instruction* producer = state.defUse.definition(narrow);
  if (producer == nullptr || isPhi(producer) || std::ranges::any_of(narrowUsers, isPhi)) return false;
  if (std::ranges::any_of(wideUsers, isPhi)) return false;

  auto hasWideValue = [&](const Instruction* user) {
    if (user->block() == extension.block()) return user->position > extension.position;
    return std::ranges::any_of(wideUsers, [&](const Instruction* other) { return other->block() == user->block(); });
  };
  std::vector<Instruction*> users(narrowUsers.begin(), narrowUsers.end());
  std::erase_if(users, [&](const Instruction* user) { return user->is(op::Widen) || !hasWideValue(user); });
  bool changed = false;
  for (Instruction* user : users) {
    for (Operand& operand : user->operands) {
      if (!operand.isUse() || operand.reg != narrow || operand.bytes > extension[1].bytes) continue;
      state.defUse.setUse(*user, operand, wide);
      changed = state.fired("peephole.ext-reuse");
    }
  }
  return changed;
}

bool avoidCrossBankCopy(State& state, Instruction& bitcast) {
  if (!bitcast[0].isVirtual() || !bitcast[1].isVirtual()) return false;
  Reg input = bitcast[1].reg;
  RegClass wanted = {state.function.bankOf(bitcast[0].reg), bitcast.shape.bytes};
  if (Reg source = ValueTracker(state.function, state.defUse).inBank(input, wanted.bytes, wanted.bank)) {
    state.replaceByCopy(bitcast, source);
    return state.fired("peephole.cross-bank");
  }
  PhiMover mover(state, wanted);
  if (!mover.canMove(input)) return false;
  state.replaceByCopy(bitcast, mover.move(input));
  return state.fired("peephole.cross-bank-phi");
}

bool readPartAtSource(State& state, Instruction& instruction) {
  bool changed = false;
  for (Operand& operand : instruction.operands) {
    Reg source = operand.isUse() ? ValueTracker(state.function, state.defUse).sourceOfPart(operand) : Reg();
    if (!source) continue;
    state.defUse.setUse(instruction, operand, source);
    operand.part = 0;
    changed = state.fired("peephole.subreg-source");
  }
  return changed;
}

bool mergeDuplicateCopy(State& state, Instruction& copy) {
  if (!copy[0].isVirtual() || !copy[1].isVirtual() || copy[1].reg.index() >= state.lastCopies.size()) return false;
  const Instruction*& earlier = state.lastCopies[copy[1].reg.index()];
  if (earlier == nullptr || earlier->block() != copy.block() || (*earlier)[1] != copy[1] ||
      state.function.classOf(earlier->result()) != state.function.classOf(copy.result())) {
    earlier = &copy;
    return false;
  }
  replaceByTwin(state.defUse, copy, *earlier);
  return state.fired("peephole.dup-copy");
}

}  // namespace backend::peephole
