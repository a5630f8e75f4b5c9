#include "midend/scalar/demanded_bits.h"

#include <bit>

#include "midend/analysis/known_bits.h"
#include "midend/analysis/loops.h"
#include "midend/context.h"
#include "midend/ir/debug_values.h"
#include "midend/ir/evaluate.h"
#include "midend/ir/function.h"

namespace midend {
namespace {

using namespace ir;

uint64_t allBitsOf(Type type) {
  return asUnsigned(type, -1);
}

/// A carry moves upwards, so a sum needs every bit from the lowest to the highest that is wanted of it.
uint64_t withLowerBits(uint64_t bits) {
  return bits == 0 ? 0 : UINT64_MAX >> std::countl_zero(bits);
}

uint64_t demandOfShift(const Value* shift, uint64_t wanted) {
  const Value* count = shift->operand(1);
  if (!count->isConstant() || asUnsigned(count->type, count->bits()) >= shift->type.bits()) {
    return shift->is(Op::Shl) ? withLowerBits(wanted) : UINT64_MAX;
  }
  if (shift->is(Op::Shl)) return wanted >> count->bits();
  bool wantsCopiesOfSign = shift->is(Op::AShr) && wanted > allBitsOf(shift->type) >> count->bits();
  return wanted << count->bits() | (wantsCopiesOfSign ? signedMin(shift->type) : 0);
}

/// Which bits of an operand matter, if those of `wanted` matter in the user's result.
uint64_t demandOf(const Use& use, uint64_t wanted) {
  const Value* user = use.user;
  if (isShift(user->op)) return use.index() == 0 ? demandOfShift(user, wanted) : UINT64_MAX;
  switch (user->op) {
    case Op::Add:
    case Op::Sub:
    case Op::Mul: return withLowerBits(wanted);
    case Op::And: return user->operand(1)->isConstant() ? wanted & user->operand(1)->bits() : wanted;
    case Op::Or:
    case Op::Xor:
    case Op::Trunc:
    case Op::ZExt: return wanted;
    case Op::SExt: return wanted > allBitsOf(use.value->type) ? wanted | signedMin(use.value->type) : wanted;
    case Op::Select: return use.index() == 0 ? UINT64_MAX : wanted;
    case Op::Phi: return isCycleHeader(user->block) ? UINT64_MAX : wanted;
    default: return UINT64_MAX;
  }
}

/// An earlier value that has the same `wanted` bits as the instruction, or null.
Value* equivalentIn(uint64_t wanted, const Value* instruction) {
  if (isExtension(instruction->op)) {
    const Value* narrow = instruction->operand(0);
    bool isRoundTrip = narrow->is(Op::Trunc) && narrow->operand(0)->type == instruction->type;
    return isRoundTrip && wanted <= allBitsOf(narrow->type) ? narrow->operand(0) : nullptr;
  }
  if (instruction->is(Op::And)) {
    const Value* mask = instruction->operand(1);
    return mask->isConstant() && (wanted & ~mask->bits()) == 0 ? instruction->operand(0) : nullptr;
  }
  if (!instruction->is(Op::Or) && !instruction->is(Op::Xor) && !instruction->is(Op::Add)) return nullptr;
  uint64_t read = instruction->is(Op::Add) ? withLowerBits(wanted) : wanted;
  for (unsigned i = 0; i < 2; ++i) {
    if ((read & ~knownZeros(instruction->operand(i))) == 0) return instruction->operand(1 - i);
  }
  return nullptr;
}

class BitDemands {
 public:
  explicit BitDemands(Function& function) : function_(function), wanted_(function.valueCount(), UINT64_MAX) {}

  /// Every user but a loop's phi must have been visited.
  bool visit(Value* instruction) {
    uint64_t wanted = 0;
    for (const Use* use : instruction->uses()) wanted |= demandOf(*use, wanted_[use->user->id]);
    wanted &= allBitsOf(instruction->type);
    if (wanted == allBitsOf(instruction->type) || wanted == 0) return false;
    wanted_[instruction->id] = wanted;
    Value* equivalent = equivalentIn(wanted, instruction);
    if (!equivalent) return false;
    if (function_.debug) hideFromDebugger(instruction);
    instruction->replaceWith(equivalent);
    return true;
  }

 private:
  /// Its other bits change, and so do those of each user of which not all are wanted.
  void hideFromDebugger(const Value* instruction) {
    isHidden_.resize(wanted_.size());
    for (std::vector<const Value*> pending{instruction}; !pending.empty();) {
      const Value* changed = pending.back();
      pending.pop_back();
      if (wanted_[changed->id] == UINT64_MAX || isHidden_[changed->id]) continue;
      isHidden_[changed->id] = true;
      function_.debug->forget(changed);
      for (const Use* use : changed->uses()) pending.push_back(use->user);
    }
  }

  Function& function_;
  std::vector<uint64_t> wanted_;  ///< By value id.
  std::vector<bool> isHidden_;
};

}  // namespace

bool dropUndemandedBits(Function& function, Context& context) {
  BitDemands demands(function);
  unsigned dropped = 0;
  for (size_t id = function.blocks().size(); id-- > 0;) {
    for (Value* next = function.blocks()[id]->last(); next->previous;) {
      Value* instruction = next->previous;
      if (instruction->type.isScalarInteger() && demands.visit(instruction)) {
        ++dropped;
      } else {
        next = instruction;
      }
    }
  }
  context.count("demanded-bits.dropped", dropped);
  return dropped > 0;
}

}  // namespace midend
