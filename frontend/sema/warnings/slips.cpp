#include "frontend/sema/warnings/slips.h"

#include "frontend/constants/constants.h"

namespace frontend {
namespace {

bool isOrdering(const Expr& expr) {
  return expr.kind == ExprKind::Binary && expr.op >= Operator::Less && expr.op <= Operator::GreaterEqual;
}

bool isSign(Operator op) {
  return op == Operator::Add || op == Operator::Subtract || op == Operator::Plus || op == Operator::Negate;
}

}  // namespace

void SlipChecker::checkAsWritten(Expr& expr) const {
  if (isOrdering(expr) && isOrdering(*expr.left) && !expr.left->isParenthesized &&
      !context_.map.isFromMacro(expr.position)) {
    warn(Warning::ChainedComparison, expr.position,
         "this compares the 0 or 1 of the comparison before it; write 'a {} b && b {} c'", spell(expr.left->op),
         spell(expr.op));
  }
  if (!features_.increment && isSign(expr.op) && expr.kind != ExprKind::Assign) checkSigns(expr);
  // The least int can only be written as a minus before a literal that wraps.
  if (expr.op == Operator::Negate && expr.left->kind == ExprKind::Number && expr.left->bits == INT32_MIN) {
    expr.left->text = {};
  }
  if (isWrappedLiteral(expr) && !expr.text.starts_with('0')) warnOfWrapping(expr);
}

void SlipChecker::checkSigns(const Expr& expr) const {
  std::string_view text = context_.map.text();
  char sign = text[expr.position];
  if (text[expr.position + 1] != sign || text[expr.position - 1] == sign) return;
  warn(Warning::DoubleSign, expr.position, "in SysY '{0}{0}' is two signs, and changes nothing; write 'x = x {0} 1'",
       sign);
}

bool SlipChecker::isWrappedLiteral(const Expr& expr) const {
  return !features_.numberTypes && expr.kind == ExprKind::Number && expr.type->isInteger() && expr.bits < 0 &&
         !expr.text.empty();
}

void SlipChecker::warnOfWrapping(const Expr& literal) const {
  warn(Warning::Overflow, literal.position, "{} is too large for an int, and becomes {}; a float needs a point",
       literal.text, literal.bits);
}

/// A hexadecimal or octal literal may well be a pattern of bits, but not if it becomes a float.
void SlipChecker::checkConversion(const Expr& operand, const Type* to) const {
  if (to->isFloating() && isWrappedLiteral(operand) && operand.text.starts_with('0')) warnOfWrapping(operand);
}

/// Only a value that fits neither the signed nor the unsigned type of that size is surely a slip.
void SlipChecker::checkAssignedConstant(const Expr& operand, const Type* to) const {
  if (!operand.isConstant || !to->isInteger() || to->isBool() || context_.isUnevaluated) return;
  if (operand.type->isFloating()) {
    if (convertConstant(operand.bits, operand.type, to)) return;
    return warn(Warning::Overflow, operand.position, "this value does not fit '{}'", spell(to));
  }
  if (operand.type->size() <= to->size()) return;
  Bits excess = operand.bits >> (8 * to->size());
  if (excess == 0 || excess == -1) return;
  warn(Warning::Overflow, operand.position, "{} does not fit '{}', and becomes {}", integerValue(operand), spell(to),
       integerValue(wrapTo(to, operand.bits), to));
}

void SlipChecker::checkCondition(const Expr& expr) const {
  if (features_.cOperators && expr.kind == ExprKind::Assign && expr.op == Operator::None && !expr.isParenthesized &&
      !context_.map.isFromMacro(expr.position)) {
    warn(Warning::Parentheses, expr.position, "this assigns; to compare, write '==', or else add parentheses");
  }
}

/// A `;` on a line of its own, or after a macro that came to nothing, is deliberate. So is one after a loop that does
/// its work in its parentheses.
void SlipChecker::checkBody(const Stmt& stmt) const {
  const Stmt& body = *stmt.body;
  if (body.kind != StmtKind::Empty || stmt.otherwise || !reporter_.isEnabled(Warning::EmptyBody, body.position)) return;
  bool isIf = stmt.kind == StmtKind::If;
  bool mayEnd = stmt.kind != StmtKind::While || stmt.value->hasEffects || stmt.value->isConstant || features_.pointers;
  if (!isIf && mayEnd) return;
  support::Place place = context_.map.place(body.position);
  std::string_view before = place.lineText.substr(0, place.column - 1);
  before = before.substr(0, before.find_last_not_of(" \t") + 1);
  size_t keyword = before.rfind(isIf ? "if" : "while");
  int depth = 0;
  size_t at = before.find('(', keyword);
  for (; at < before.size() && (depth += (before[at] == '(') - (before[at] == ')')) > 0;) ++at;
  if (keyword == std::string_view::npos || at + 1 != before.size()) return;
  warn(Warning::EmptyBody, body.position, "this ';' is the whole body of the '{}'", isIf ? "if" : "while");
}

void SlipChecker::checkDiscarded(const Expr& expr) const {
  const Symbol* callee = expr.kind == ExprKind::Call ? directCallee(expr) : nullptr;
  if (callee && callee->has(Trait::WarnUnusedResult) && !expr.type->isVoid()) {
    warn(Warning::UnusedResult, expr.position, "the result of '{}' should be used", callee->name->text);
  }
}

}  // namespace frontend
