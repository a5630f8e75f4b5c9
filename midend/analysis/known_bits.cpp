#include "midend/analysis/known_bits.h"

#include <algorithm>
#include <bit>

#include "midend/ir/evaluate.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxDepth = 4;

uint64_t lowBits(unsigned count) {
  return count >= 64 ? UINT64_MAX : (uint64_t{1} << count) - 1;
}

uint64_t zerosOf(const Value* value, unsigned depth);

/// May set bits beyond the type's width.
uint64_t zerosOfInstruction(const Value* value, unsigned depth) {
  auto operand = [&](unsigned index) { return zerosOf(value->operand(index), depth + 1); };
  auto trailing = [&](unsigned index) { return static_cast<unsigned>(std::countr_one(operand(index))); };
  Type type = value->type;
  if (isShift(value->op)) {
    const Value* count = value->operand(1);
    if (!count->isConstant() || asUnsigned(type, count->bits()) >= type.bits()) return 0;
    auto amount = static_cast<unsigned>(count->bits());
    if (value->is(Op::Shl)) return operand(0) << amount | lowBits(amount);
    if (value->is(Op::LShr)) return operand(0) >> amount | ~lowBits(type.bits() - amount);
    return static_cast<uint64_t>(wrapTo(type, static_cast<int64_t>(operand(0))) >> amount);
  }
  switch (value->op) {
    case Op::And: return operand(0) | operand(1);
    case Op::Or:
    case Op::Xor:
    case Op::SMin:
    case Op::SMax:
    case Op::UMin:
    case Op::UMax: return operand(0) & operand(1);
    case Op::Select: return operand(1) & operand(2);
    case Op::Add:
    case Op::Sub: return lowBits(std::min(trailing(0), trailing(1)));
    case Op::Mul: return lowBits(trailing(0) + trailing(1));
    case Op::Trunc: return operand(0);
    case Op::UnpackUnsigned:
    case Op::ZExt: return operand(0) | ~lowBits(value->operand(0)->type.bits());
    case Op::SExt: return static_cast<uint64_t>(wrapTo(value->operand(0)->type, static_cast<int64_t>(operand(0))));
    case Op::URem: return ~lowBits(std::bit_width(asUnsigned(type, static_cast<int64_t>(~operand(1)))));
    case Op::UDiv: return ~lowBits(std::bit_width(asUnsigned(type, static_cast<int64_t>(~operand(0)))));
    default: return 0;
  }
}

uint64_t zerosOf(const Value* value, unsigned depth) {
  if (value->isConstant()) return asUnsigned(value->type, ~value->bits());
  if (depth == maxDepth) return 0;
  return zerosOfInstruction(value, depth) & lowBits(value->type.bits());
}

}  // namespace

uint64_t knownZeros(const Value* value) {
  return zerosOf(value, 0);
}

bool isKnownNonNegative(const Value* value) {
  return (knownZeros(value) >> (value->type.bits() - 1)) != 0;
}

unsigned knownTrailingZeros(const Value* value) {
  return static_cast<unsigned>(std::countr_one(knownZeros(value)));
}

}  // namespace midend
