// The step of machine-sink that repeats an addition or a constant at its users.

#include <algorithm>

#include "backend/analysis/effects.h"
#include "backend/mir/target.h"
#include "backend/passes/ssa/machine_sink/steps.h"
#include "backend/utils/motion.h"

namespace backend::sink {
namespace {

constexpr size_t maxUsers = 64;

/// The value of a 64-bit addition as an address. A 32-bit one may wrap, which an address would not.
std::optional<Address> asAddress(const Instruction& instruction) {
  if (instruction.shape != Shape(8)) return std::nullopt;
  if (instruction.is(op::Lea)) {
    // The address of a symbol takes instructions of its own on some targets.
    bool hasSymbol = instruction.anchor() && !instruction.anchor().isSlot();
    return hasSymbol ? std::nullopt : std::optional(instruction.address());
  }
  if (!instruction.is(op::Add) || instruction.hasAddress() || !instruction[1].isReg()) return std::nullopt;
  Address address = Address::at(instruction[1].reg);
  if (instruction[2].isReg()) {
    address.index = instruction[2].reg;
  } else {
    address.offset = instruction[2].value;
  }
  return address;
}

/// The address of `user` with `sum` in place of its base register `reg`, if the target has such an address.
std::optional<Address> absorbed(const Target& target, const Instruction& user, Reg reg, const Address& sum) {
  auto isOtherUse = [&](const Operand& operand) { return operand.isUse() && operand.reg == reg && !operand.isBase; };
  if (!user.hasAddress() || user.has(NoAccess) || std::ranges::any_of(user.operands, isOtherUse)) return std::nullopt;
  Address address = user.address();
  if (address.anchor || (address.index && sum.index) || !fitsInt32(sum.offset)) return std::nullopt;
  address.anchor = sum.anchor;
  address.base = sum.base;
  address.offset += sum.offset;
  if (sum.anchor) address.facts.object = sum.anchor;
  if (sum.index) {
    address.index = sum.index;
    address.scale = sum.scale;
    address.extend = sum.extend;
  }
  return target.acceptsAddress(user.opcode(), user.accessBytes(), address) ? std::optional(address) : std::nullopt;
}

class Folder {
 public:
  Folder(State& state, Instruction& instruction)
      : state_(state), function_(state.function), instruction_(instruction), sum_(asAddress(instruction)) {}

  bool run() {
    bool isCheap = function_.target.isCheap(instruction_) || (sum_ && !sum_->index);
    if ((!sum_ && !isCheap) || instruction_.is(op::Widen) || instruction_.is(op::Undef)) return false;
    if (!collectUsers(instruction_.result()) || users_.empty() || isLoneNearbyCopy()) return false;
    if (!onlyComputesResult(instruction_, state_.liveness) || instruction_.mayLoad()) return false;
    auto canFold = [&](const Use& use) {
      return (isArgumentCopy(*use.user) ? isCheap && canRepeatBefore(*use.user) : canAbsorb(use)) && hasRoom(*use.user);
    };
    if (!std::ranges::all_of(users_, canFold)) return false;

    for (const Use& use : users_) fold(use);
    for (Instruction* copy : copies_) state_.defUse.erase(*copy);
    state_.defUse.erase(instruction_);
    return true;
  }

 private:
  struct Use {
    Instruction* user;
    Reg reg;  ///< The result, or a copy of it.
  };

  static bool isArgumentCopy(const Instruction& user) { return user.is(op::Copy) && user[0].isPhysical(); }

  bool collectUsers(Reg reg) {
    for (Instruction* user : state_.defUse.users(reg)) {
      if (users_.size() + copies_.size() == maxUsers) return false;
      if (user->is(op::Copy) && user->result().isVirtual() &&
          function_.classOf(user->result()) == function_.classOf(reg)) {
        copies_.push_back(user);
        if (!collectUsers(user->result())) return false;
      } else if (isArgumentCopy(*user) || (sum_ && user->hasAddress())) {
        users_.push_back({user, reg});
      } else {
        return false;
      }
    }
    return true;
  }

  bool canAbsorb(const Use& use) const { return absorbed(function_.target, *use.user, use.reg, *sum_).has_value(); }

  bool canRepeatBefore(const Instruction& user) const {
    return !instruction_.has(WritesFlags) || !state_.liveness.isLiveBefore(user, UnitSet::flags());
  }

  bool hasRoom(const Instruction& user) {
    int extra = state_.extraRegisters(instruction_, user.block());
    return extra == 0 || state_.pressure().room(user.block(), function_.bankOf(instruction_.result())) > extra;
  }

  /// With no call in between, the allocator can compute the value straight into the copy's register anyway.
  bool isLoneNearbyCopy() const {
    if (users_.size() > 1 || !isArgumentCopy(*users_[0].user)) return false;
    const Instruction& copy = *users_[0].user;
    return copy.block() == instruction_.block() && copy.position == instruction_.position;
  }

  void fold(const Use& use) {
    Instruction& user = *use.user;
    state_.defUse.remove(user);
    if (isArgumentCopy(user)) {
      Instruction* repeat = function_.clone(instruction_);
      (*repeat)[0].reg = user[1].reg = function_.newRegister(function_.classOf(instruction_.result()));
      repeat->location = user.location;
      repeat->position = user.position;
      user.block()->insert(&user, repeat);
      state_.defUse.add(*repeat);
      state_.context.count("machine-sink.fold-copy");
    } else {
      user.setAddress(*absorbed(function_.target, user, use.reg, *sum_));
      state_.context.count("machine-sink.fold-addr");
    }
    state_.defUse.add(user);
  }

  State& state_;
  MachineFunction& function_;
  Instruction& instruction_;
  std::optional<Address> sum_;
  std::vector<Use> users_;
  std::vector<Instruction*> copies_;
};

}  // namespace

bool foldIntoUsers(State& state) {
  // An instruction's position counts the calls before it.
  std::vector<Instruction*> candidates;
  uint32_t calls = 0;
  for (const Block* block : state.function.blocks) {
    for (Instruction& instruction : *block) {
      instruction.position = calls;
      if (instruction.has(Calls)) ++calls;
      if (instruction.result().isVirtual() && !instruction.is(op::Copy)) candidates.push_back(&instruction);
    }
  }
  bool changed = false;
  for (auto candidate = candidates.rbegin(); candidate != candidates.rend(); ++candidate) {
    if (Folder(state, **candidate).run()) changed = true;
  }
  return changed;
}

}  // namespace backend::sink
