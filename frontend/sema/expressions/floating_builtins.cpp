// The builtins for floating-point constants, classes and comparisons. They become ordinary comparisons:
//
//     __builtin_isinf(x)   =>   (t = x, |t| == INFINITY)

#include <cstdlib>

#include "frontend/constants/constants.h"
#include "frontend/constants/wide_numbers.h"
#include "frontend/sema/expressions/builtins.h"
#include "frontend/sema/expressions/conversions.h"
#include "frontend/sema/expressions/expressions.h"
#include "frontend/sema/expressions/operators.h"

namespace frontend {

using enum Operator;

Expr* BuiltinChecker::floatingArgument(size_t index) {
  Expr* number = expressions().value(call_->arguments[index]);
  if (number->type->isFloating()) return number;
  fail(number->position, "'{}' needs a floating-point number, not '{}'", call_->name->text, spell(number->type));
}

Expr* BuiltinChecker::infinity() {
  return conversions().constant(type_, infinityOf(type_), call_->position);
}

Expr* BuiltinChecker::notANumber() {
  const Expr& text = withoutConversions(*expressions().value(call_->arguments[0]));
  if (text.kind != ExprKind::String) fail(text.position, "'{}' takes a string literal", call_->name->text);
  uint64_t payload = std::strtoull(std::string(text.text).c_str(), nullptr, 0);
  return conversions().constant(type_, nanOf(type_, name_ == "nan", payload), call_->position);
}

Expr* BuiltinChecker::makeComplex() {
  Expr* real = floatingArgument(0);
  Expr* imaginary = floatingArgument(1);
  const Type* part = real->type->unqualified;
  if (imaginary->type->unqualified != part) fail(call_->position, "both parts of a complex number must have one type");
  return conversions().make({.kind = ExprKind::MakeComplex,
                             .position = call_->position,
                             .type = types_.complexOf(part),
                             .left = real,
                             .right = imaginary});
}

Expr* BuiltinChecker::signBit() {
  return signBitOf(floatingArgument(0));
}

Expr* BuiltinChecker::signBitOf(Expr* number) {
  if (!number->isConstant) return node(Builtin::SignBit, basic(TypeKind::Int), {number});
  return conversions().integer((number->bits & signMask(number->type)) != 0, number->position);
}

Expr* BuiltinChecker::magnitudeOf(Expr* number) {
  const Type* type = number->type->unqualified;
  if (!number->isConstant) return node(Builtin::Absolute, type, {number});
  return conversions().constant(type, number->bits & ~signMask(type), number->position);
}

Expr* BuiltinChecker::classifyNumber() {
  OperatorChecker operators(context_);
  Position at = call_->position;
  Conversions::Shared shared = conversions().share(floatingArgument(call_->arguments.size() - 1));
  Expr* number = shared.again;
  const Type* type = number->type->unqualified;
  auto compareSize = [&](Operator op, Bits bound) {
    return operators.combine(op, magnitudeOf(number), conversions().constant(type, bound, at));
  };
  auto integer = [&](int value) { return conversions().integer(value, at); };
  Expr* isNan = operators.combine(NotEqual, number, number);
  Expr* isInfinite = compareSize(Equal, infinityOf(type));
  Expr* isFinite = compareSize(Less, infinityOf(type));
  Expr* isLarge = compareSize(GreaterEqual, leastNormalOf(type));

  Expr* result = isFinite;
  if (name_ == "isnan") result = isNan;
  if (name_ == "isnormal") result = operators.combine(And, isFinite, isLarge);
  if (name_.starts_with("isinf")) {
    result = operators.choose(isInfinite, operators.choose(signBitOf(number), integer(-1), integer(1)), integer(0));
  }
  if (name_ == "fpclassify") {
    // The first five arguments are the answers: NaN, infinite, normal, subnormal and zero.
    std::array tests = {isNan, isInfinite, isLarge, compareSize(NotEqual, 0)};
    result = argument(tests.size(), basic(TypeKind::Int));
    for (size_t index = tests.size(); index-- > 0;) {
      result = operators.choose(tests[index], argument(index, basic(TypeKind::Int)), result);
    }
  }
  return shared.first == shared.again ? result : conversions().comma(shared.first, result);
}

Expr* BuiltinChecker::compareQuietly() {
  OperatorChecker operators(context_);
  Expr* left = expressions().value(call_->arguments[0]);
  Expr* right = expressions().value(call_->arguments[1]);
  if (!left->type->isReal() || !right->type->isReal()) {
    fail(call_->position, "'{}' takes two numbers", call_->name->text);
  }
  if (op_ != None) return operators.combine(op_, left, right);

  Conversions::Shared a = conversions().share(left);
  Conversions::Shared b = conversions().share(right);
  bool isUnordered = name_ == "isunordered";
  Expr* first = isUnordered ? operators.combine(NotEqual, a.again, a.again) : operators.combine(Less, a.again, b.again);
  Expr* second =
      isUnordered ? operators.combine(NotEqual, b.again, b.again) : operators.combine(Greater, a.again, b.again);
  Expr* result = operators.combine(Or, first, second);
  return left->isConstant && right->isConstant ? result : conversions().after(std::array{a.first, b.first}, result);
}

}  // namespace frontend
