// Addresses that the linker can compute, and what constant objects hold.

#include <algorithm>

#include "frontend/constants/constants.h"

namespace frontend {
namespace {

using Address = std::optional<ConstantAddress>;

/// Each operator of a chain asks about all those before it, so a longer chain is not followed.
constexpr uint32_t tallestAddress = 500;

Address displaced(Address address, uint64_t bytes) {
  if (address) address->offset = static_cast<int64_t>(address->offset + bytes);
  return address;
}

Address elementAddress(const Expr& pointer, const Expr& index, bool subtracts) {
  if (!index.isConstant || pointer.type->element->sizeVariable) return std::nullopt;
  uint64_t bytes = static_cast<uint64_t>(integerValue(index)) * pointer.type->element->size();
  return displaced(constantAddress(pointer), subtracts ? -bytes : bytes);
}

/// `(long)&x + 4`, which the linker can work out as well as it can `&x + 1`.
Address integerAddress(const Expr& sum) {
  const Expr& left = *sum.left;
  const Expr& right = *sum.right;
  if (sum.op == Operator::Add && left.isConstant) return displaced(constantAddress(right), left.bits);
  if (!right.isConstant || !right.type->isInteger()) return std::nullopt;
  auto bytes = static_cast<uint64_t>(right.bits);
  if (sum.op == Operator::Add) return displaced(constantAddress(left), bytes);
  return sum.op == Operator::Subtract ? displaced(constantAddress(left), -bytes) : std::nullopt;
}

std::optional<Bits> readString(const Expr& string, uint64_t offset, const Type* type) {
  if (!type->isInteger()) return std::nullopt;
  UnsignedBits bits = 0;
  for (uint64_t at = offset + type->size(); at-- > offset;) {
    bits = bits << 8 | (at < string.text.size() ? static_cast<uint8_t>(string.text[at]) : 0);
  }
  return wrapTo(type, static_cast<Bits>(bits));
}

std::optional<Bits> readInitialValue(std::span<const InitialValue> values, uint64_t offset, const Type* type) {
  auto found = std::ranges::upper_bound(values, offset, {}, &InitialValue::end);
  if (found == values.end() || found->firstBit() >= 8 * (offset + type->size())) return 0;
  bool isSame = found->offset == offset && found->type->kind == type->kind && found->field.width == 0;
  return isSame && !found->expr ? std::optional(found->bits) : std::nullopt;
}

}  // namespace

Address constantAddressOf(const Expr& lvalue) {
  switch (lvalue.kind) {
    case ExprKind::Name:
    case ExprKind::String:
    case ExprKind::CompoundLiteral:
      if (!lvalue.symbol->isStatic || lvalue.symbol->isThreadLocal) return std::nullopt;
      return ConstantAddress{lvalue.symbol, 0};
    case ExprKind::Dereference: return constantAddress(*lvalue.left);
    case ExprKind::Member: return displaced(constantAddressOf(*lvalue.left), lvalue.offset);
    case ExprKind::Index: return elementAddress(*lvalue.left, *lvalue.right, false);
    default: return std::nullopt;
  }
}

Address constantAddress(const Expr& pointer) {
  if (!pointer.type->isPointer() && (!pointer.type->isInteger() || pointer.type->size() != 8)) return std::nullopt;
  if (pointer.isConstant) return ConstantAddress{nullptr, static_cast<int64_t>(pointer.bits)};
  if (pointer.height > tallestAddress) return std::nullopt;
  switch (pointer.kind) {
    case ExprKind::AddressOf:
    case ExprKind::Decay: return constantAddressOf(*pointer.left);
    case ExprKind::Cast:
    case ExprKind::Convert: return constantAddress(*pointer.left);
    case ExprKind::Binary:
      if (!pointer.type->isPointer()) return integerAddress(pointer);
      if (pointer.right->type->isPointer()) return elementAddress(*pointer.right, *pointer.left, false);
      return elementAddress(*pointer.left, *pointer.right, pointer.op == Operator::Subtract);
    case ExprKind::Conditional:
      if (!pointer.condition->isConstant) return std::nullopt;
      return constantAddress(isTrue(*pointer.condition) ? *pointer.left : *pointer.right);
    default: return std::nullopt;
  }
}

std::optional<Bits> readConstantObject(const Expr& lvalue) {
  const Type* type = lvalue.type;
  if ((!type->isReal() && !type->isPointer()) || type->isVolatile() || lvalue.isBitField()) return std::nullopt;
  Address address = lvalue.kind == ExprKind::Name ? ConstantAddress{lvalue.symbol, 0} : constantAddressOf(lvalue);
  if (!address || !address->symbol) return std::nullopt;
  const Symbol& object = *address->symbol;
  auto offset = static_cast<uint64_t>(address->offset);
  if (offset >= object.type->size() || offset + type->size() > object.type->size()) return std::nullopt;
  if (object.string) return readString(*object.string, offset, type);
  bool isSettled = object.hasInitializer && !object.isBeingInitialized && !object.has(Trait::Weak);
  if (!isSettled || (object.name && !object.type->isConst())) return std::nullopt;
  return readInitialValue(object.initial, offset, type);
}

}  // namespace frontend
