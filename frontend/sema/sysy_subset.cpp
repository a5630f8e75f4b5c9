// Where SysY is narrower than the grammar that it shares with C.

#include "frontend/sema/checker.h"

namespace frontend {
namespace {

bool isBitwise(Operator op) {
  return isShift(op) || op == Operator::BitAnd || op == Operator::BitOr || op == Operator::BitXor ||
         op == Operator::Complement;
}

}  // namespace

/// An assignment statement and the string given to putf do not come through here.
void Checker::requireSysY(const Expr& expr) {
  Position at = expr.position;
  switch (expr.kind) {
    case ExprKind::Unary:
    case ExprKind::Binary:
      if (isBitwise(expr.op)) failNotSysY(at, fmt::format("the operator '{}'", spell(expr.op)));
      return;
    case ExprKind::Assign:
      if (expr.op == Operator::None) failNotSysY(at, "an assignment inside an expression", "to compare, write '=='");
      failNotSysY(at, fmt::format("the operator '{}='", spell(expr.op)),
                  isBitwise(expr.op) ? "" : fmt::format("write 'x = x {} y'", spell(expr.op)));
    case ExprKind::Character: failNotSysY(at, "a character constant", fmt::format("write its code, {}", expr.bits));
    case ExprKind::String: failNotSysY(at, "a string anywhere but first in a call of putf");
    case ExprKind::AddressOf: failNotSysY(at, "taking an address with '&'");
    case ExprKind::Dereference: failNotSysY(at, "following a pointer with '*'");
    case ExprKind::Comma: failNotSysY(at, "the comma operator");
    case ExprKind::Conditional: failNotSysY(at, "the operator '?:'", "use 'if'");
    case ExprKind::Member: failNotSysY(at, "a member of a struct");
    case ExprKind::Cast: failNotSysY(at, "a cast", "int and float convert by themselves");
    case ExprKind::CompoundLiteral: failNotSysY(at, "a compound literal");
    default: return;
  }
}

void Checker::requireSysY(const Declaration& declaration, const Declarator& declarator) {
  for (const Derivation& derivation : declarator.derivations) {
    Position at = derivation.position;
    if (derivation.kind == TypeKind::Pointer) failNotSysY(at, "a pointer");
    if (derivation.kind == TypeKind::Array && !derivation.length) failNotSysY(at, "an array without a size");
    if (derivation.kind != TypeKind::Function) continue;
    if (derivation.isVariadic) failNotSysY(at, "a function with '...'");
    if (!declaration.body) {
      failNotSysY(declarator.position, "declaring a function without its body", "define it above its first call");
    }
  }
  bool isConst = declaration.specifiers.qualifiers != 0;
  if (isConst && !declarator.initializer && !declaration.body) {
    fail(declarator.position, "the constant '{}' needs a value", declarator.name->text);
  }
}

/// These errors leave the parameter usable, so that the function's body can still be checked.
void Checker::requireSysYParameter(const Declaration& parameter) {
  const Declarator& declarator = parameter.declarators.front();
  if (parameter.specifiers.basic == TypeKind::Void && declarator.derivations.empty() && !declarator.name) {
    return reporter_.notSysY(declarator.position, "'(void)'", "write '()'");
  }
  if (parameter.specifiers.qualifiers != 0) reporter_.notSysY(parameter.specifiers.position, "a const parameter");
  for (const Derivation& derivation : declarator.derivations) {
    if (derivation.kind != TypeKind::Array) {
      return reporter_.notSysY(derivation.position, "a pointer", "an array parameter is written 'int a[]'");
    }
    if (derivation.length && &derivation == &declarator.derivations.back()) {
      reporter_.notSysY(derivation.position, "a size in a parameter's first brackets", "leave them empty");
    }
  }
}

void Checker::requireSysY(const Initializer& list, const Type* type) {
  if (!type->isArray()) {
    fail(list.position, "braces must fill a whole array or row, but here a single '{}' is due", spell(type));
  }
  if (list.trailingComma != 0) reporter_.notSysY(list.trailingComma, "a comma after the last element");
  for (const Initializer& item : list.items) {
    if (!item.designators.empty()) failNotSysY(item.designators.front().position, "a designated initialiser");
  }
}

/// Only a subscript or a call can make use of an array or a function.
void Checker::requireSysYNumber(const Expr& expr) {
  const Type* type = expr.type;
  if (!type->element) return;
  const Symbol* symbol = subscriptedSymbol(expr);
  std::string_view name = symbol ? symbol->name->text : "this";
  if (type->isFunction()) fail(expr.position, "'{0}' is a function; call it as '{0}(...)'", name);
  unsigned missing = type->depth;
  fail(expr.position, "'{}' is an array, and needs {} more subscript{} to give a number", name, missing,
       missing == 1 ? "" : "s");
}

/// Const is ignored, and the library takes arrays of any rank.
Expr* Checker::checkSysYArrayArgument(Expr* argument, const Type* parameter, const Symbol* callee, Purpose purpose) {
  const Type* wanted = parameter->element->unqualified;
  bool isFormat = wanted->isCharacter() && argument->kind == ExprKind::String;
  argument = isFormat ? checkString(argument) : check(argument);
  const Type* given = argument->type;
  if (given->isArray() || given->isPointer()) {
    const Type* element = callee && callee->isLibrary ? given->element->innermost() : given->element;
    if (element->unqualified == wanted) return decayed(argument);
    if (given->isPointer()) given = types_.arrayOf(given->element, Type::unknownLength);
  }
  std::string needed = wanted->isCharacter() ? "a string" : fmt::format("an array '{}'", spell(wanted, "[]"));
  fail(argument->position, "argument {} of {} is '{}', but must be {}", purpose.argument, purpose.what, spell(given),
       needed);
}

}  // namespace frontend
