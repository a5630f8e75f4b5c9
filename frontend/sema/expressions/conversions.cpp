#include "frontend/sema/expressions/conversions.h"

#include "frontend/constants/constants.h"
#include "frontend/sema/scopes.h"
#include "frontend/sema/sysy_subset.h"
#include "frontend/sema/warnings/slips.h"

namespace frontend {
namespace {

/// The bit-field whose value the expression has, or null.
const Member* bitFieldOf(const Expr& expr) {
  bool changes =
      expr.kind == ExprKind::Assign || expr.kind == ExprKind::PreIncrement || expr.kind == ExprKind::PostIncrement;
  const Expr& target = changes ? *expr.left : expr;
  return target.isBitField() ? target.member : nullptr;
}

bool mixesPointerAndFloat(const Type* first, const Type* second) {
  auto isNoInteger = [](const Type* type) { return type->isArithmetic() && !type->isInteger(); };
  return (first->isPointer() && isNoInteger(second)) || (second->isPointer() && isNoInteger(first));
}

}  // namespace

const Type* Conversions::operandType(const Expr& checked) const {
  constexpr unsigned intBits = 32;
  const Member* field = bitFieldOf(checked);
  if (!field || field->bits.width > intBits) return checked.type;
  return types_.integer(4, field->bits.width < intBits || field->type->isSigned());
}

Expr* Conversions::decayed(Expr* checked) {
  const Type* type = checked->type;
  if (type->isArray()) return wrap(ExprKind::Decay, checked, types_.pointerTo(type->element));
  if (type->isFunction()) return wrap(ExprKind::Decay, checked, types_.pointerTo(type));
  if (!type->isVoid() && !type->isComplete()) fail(checked->position, "'{}' is not defined here", spell(type));
  return bitFieldOf(*checked) ? wrap(ExprKind::Convert, checked, operandType(*checked)->unqualified) : checked;
}

Expr* Conversions::asValue(Expr* checked) {
  SubsetChecker(context_).requireNumber(*checked);
  // As in gcc, a static initialiser may read a const variable, although C does not count that as a constant.
  if (context_.isInStaticInitializer && checked->isLvalue && !checked->isConstant && !features_.constIsConstant) {
    if (std::optional<Bits> held = readConstantObject(*checked)) {
      return constant(checked->type->unqualified, *held, checked->position);
    }
  }
  if (!checked->type->isVoid()) return decayed(checked);
  if (checked->kind == ExprKind::Call && checked->name) {
    fail(checked->position, "'{}' returns nothing, but a value is needed here", checked->name->text);
  }
  fail(checked->position, "this has type 'void', but a value is needed here");
}

Bits Conversions::integerConstant(const Expr& checked, std::string_view what) {
  if (!checked.type->isInteger()) fail(checked.position, "{} must be an integer, not '{}'", what, spell(checked.type));
  if (!checked.isConstant) fail(checked.position, "{} must be a constant", what);
  return integerValue(checked);
}

Expr* Conversions::convert(Expr* operand, const Type* type) {
  if (operand->type->unqualified == type->unqualified) return operand;
  SlipChecker(context_).checkConversion(*operand, type);
  return wrap(ExprKind::Convert, operand, type->unqualified);
}

std::optional<Conversions::Objection> Conversions::objectionToPointers(const Type* from, const Type* to) {
  const Type* source = from->element;
  const Type* target = to->element;
  bool hasVoid = source->isVoid() || target->isVoid();
  if (hasVoid && (source->isFunction() || target->isFunction())) return Objection{Warning::Pedantic, ""};
  if (!hasVoid &&
      (source->isAtomic() != target->isAtomic() || !types_.composite(source->unqualified, target->unqualified))) {
    bool differInSign = source->isInteger() && target->isInteger() && !source->isBool() && !target->isBool() &&
                        source->isAtomic() == target->isAtomic() && source->size() == target->size() &&
                        (source->isCharacter() || source->isSigned() != target->isSigned());
    return Objection{differInSign ? Warning::PointerSign : Warning::IncompatiblePointerTypes, ""};
  }
  // In C17 an array has no qualifiers of its own, so the address of any array may become a `void *`.
  Qualifiers lost = source->qualifiers & ~target->qualifiers & ~atomicQualifier;
  if (lost == 0 || (source->isArray() && target->isVoid())) return std::nullopt;
  return Objection{Warning::DiscardedQualifiers,
                   (lost & constQualifier) != 0 ? ", which would lose 'const'" : ", which would lose a qualifier"};
}

Expr* Conversions::convertAsIfAssigned(Expr* operand, const Type* type, Purpose purpose) {
  const Type* from = operand->type->unqualified;
  const Type* to = type->unqualified;
  if (from == to) return operand;
  if (from->isArithmetic() && to->isArithmetic()) {
    SlipChecker(context_).checkAssignedConstant(*operand, to);
    return convert(operand, to);
  }
  auto complaint = [&](std::string_view reason) {
    std::string what(purpose.what);
    if (purpose.argument != 0) what = fmt::format("argument {} of {}", purpose.argument, purpose.what);
    return fmt::format("{} is '{}', but must become '{}'{}", what, spell(from), spell(to), reason);
  };
  if (!from->isScalar() || !to->isScalar() || mixesPointerAndFloat(from, to)) {
    fail(operand->position, "{}", complaint(""));
  }
  if (to->isBool() || (to->isPointer() && isNullPointerConstant(*operand))) return convert(operand, to);
  std::optional<Objection> objection =
      from->isPointer() && to->isPointer() ? objectionToPointers(from, to) : Objection{Warning::IntConversion, ""};
  if (objection && objection->warning == Warning::Pedantic) {
    reporter_.pedantic(operand->position, complaint(""));
  } else if (objection && reporter_.isEnabled(objection->warning, operand->position)) {
    reporter_.warning(objection->warning, operand->position, complaint(objection->reason));
  }
  return convert(operand, to);
}

/// `expr` is a Cast whose operand is a value, unless the type is void.
Expr* Conversions::cast(Expr* expr, const Type* to) {
  const Type* from = expr->left->type;
  expr->type = to;
  if (to->isVoid() || (to->isScalar() && to->isComplete() && from->isScalar() && !mixesPointerAndFloat(from, to))) {
    return finish(expr);
  }
  Expr* result = to->isRecord() && from->unqualified == to ? expr->left : intoUnion(expr->left, to, false);
  if (!result) fail(expr->position, "cannot cast '{}' to '{}'", spell(from), spell(to));
  extension(expr->position, "a cast to a struct or a union");
  result->isLvalue = false;
  return result;
}

Expr* Conversions::intoUnion(Expr* operand, const Type* type, bool mayConvert) {
  if (!type->isRecord() || !type->record->isUnion) return nullptr;
  auto suits = [&](const Member& member) {
    const Type* own = member.type->unqualified;
    if (member.isBitField || types_.composite(own, operand->type->unqualified)) return !member.isBitField;
    if (!mayConvert || !own->isPointer()) return false;
    return isNullPointerConstant(*operand) || (operand->type->isPointer() && !objectionToPointers(operand->type, own));
  };
  auto member = std::ranges::find_if(type->record->members, suits);
  if (member == type->record->members.end()) return nullptr;
  Expr* value = convert(operand, member->type);
  Symbol* object = scopes().newSymbol(Symbol::Kind::Variable, nullptr, type, operand->position);
  object->isDefined = object->hasInitializer = true;
  object->initial = {arena_.make(InitialValue{0, member->type, value->isConstant ? nullptr : value, {}, value->bits}),
                     1};
  return make({.kind = ExprKind::CompoundLiteral,
               .hasEffects = value->hasEffects,
               .position = operand->position,
               .type = type,
               .symbol = object});
}

const Type* Conversions::commonArithmeticType(const Type* left, const Type* right) {
  if (!left->isComplex() && !right->isComplex()) return types_.commonReal(left, right);
  return types_.complexOf(types_.commonReal(left->real(), right->real()));
}

}  // namespace frontend
