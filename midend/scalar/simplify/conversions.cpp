// Rules for conversions.
#include "midend/analysis/known_bits.h"
#include "midend/ir/evaluate.h"
#include "midend/scalar/simplify/rules.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

Value* simplifyTruncation(Value* operand, Type to, Builder& builder) {
  if (isExtension(operand->op) || operand->is(Op::Trunc)) {
    return builder.resize(operand->operand(0), to, operand->is(Op::SExt));
  }
  for (unsigned i = 0; operand->is(Op::Or) && i < 2; ++i) {
    if (knownTrailingZeros(operand->operand(i)) >= to.bits()) {
      return builder.convert(Op::Trunc, operand->operand(1 - i), to);
    }
  }
  if (isWithConstant(operand, Op::And) && wrapTo(to, constantOf(operand)) == -1) {
    return builder.convert(Op::Trunc, operand->operand(0), to);
  }
  // The low bits of these results depend only on the low bits of their operands.
  bool keepsLowBits = operand->is(Op::Sub) || (isAssociative(operand->op) && !isMinMax(operand->op));
  auto narrowsFreely = [&](const Value* part) {
    return part->isConstant() || (isExtension(part->op) && part->operand(0)->type == to);
  };
  if (to == i32 && keepsLowBits && operand->hasOneUse() && narrowsFreely(operand->operand(0)) &&
      narrowsFreely(operand->operand(1))) {
    Value* left = emitResize(builder, operand->operand(0), to, true);
    return builder.binary(operand->op, left, emitResize(builder, operand->operand(1), to, true));
  }
  return nullptr;
}

/// These give the same without the extension: they are exact, or round a root that has more than twice the digits.
Value* simplifyFloatTruncation(Value* operand, Type to, Builder& builder) {
  bool isUnaffected = isUnary(operand->op);
  const Value* extension = isUnaffected ? operand->operand(0) : operand;
  if (!extension->is(Op::FpExt) || extension->operand(0)->type != to) return nullptr;
  return isUnaffected ? builder.unary(operand->op, extension->operand(0)) : extension->operand(0);
}

Value* simplifyExtension(const Value* extension, Builder& builder) {
  Value* operand = extension->operand(0);
  Type to = extension->type;
  if (operand->is(Op::ZExt) || operand->is(extension->op)) return builder.convert(operand->op, operand->operand(0), to);
  if (!operand->is(Op::Trunc) || operand->operand(0)->type != to) return nullptr;
  // Extending gives back what was truncated, if the bits that went were zeros.
  uint64_t mayBeSet = asUnsigned(to, static_cast<int64_t>(~knownZeros(operand->operand(0))));
  unsigned keptBits = operand->type.bits() - (extension->is(Op::SExt) ? 1 : 0);
  return mayBeSet >> keptBits == 0 ? operand->operand(0) : nullptr;
}

}  // namespace

Value* simplifyConversion(Value* instruction, Builder& builder) {
  Value* operand = instruction->operand(0);
  if (instruction->type.isVector()) return nullptr;
  switch (instruction->op) {
    case Op::Trunc: return simplifyTruncation(operand, instruction->type, builder);
    case Op::ZExt:
    case Op::SExt: return simplifyExtension(instruction, builder);
    case Op::Bitcast: return operand->is(Op::Bitcast) ? operand->operand(0) : nullptr;
    case Op::PtrToInt: return operand->is(Op::IntToPtr) ? operand->operand(0) : nullptr;
    case Op::IntToPtr: return operand->is(Op::PtrToInt) ? operand->operand(0) : nullptr;
    case Op::FpTrunc: return simplifyFloatTruncation(operand, instruction->type, builder);
    case Op::UiToFp:
      return isKnownNonNegative(operand) ? builder.convert(Op::SiToFp, operand, instruction->type) : nullptr;
    default: return nullptr;
  }
}

}  // namespace midend
