#include "frontend/sema/sysy_subset.h"

namespace frontend {
namespace {

bool isBitwise(Operator op) {
  return isShift(op) || op == Operator::BitAnd || op == Operator::BitOr || op == Operator::BitXor ||
         op == Operator::Complement;
}

}  // namespace

void SubsetChecker::check(const Expr& expr) const {
  auto require = [&](Feature feature, std::string_view construct, std::string_view advice = {}) {
    if (!(features_.*feature)) failNotSysY(expr.position, feature, construct, advice);
  };
  switch (expr.kind) {
    case ExprKind::Character:
      return require(&Features::characters, "a character constant", fmt::format("write its code, {}", expr.bits));
    case ExprKind::String: return require(&Features::characters, "a string anywhere but first in a call of putf");
    case ExprKind::AddressOf:
    case ExprKind::LabelAddress: return require(&Features::pointers, "taking an address with '&'");
    case ExprKind::Dereference: return require(&Features::pointers, "following a pointer with '*'");
    case ExprKind::Member: return require(&Features::pointers, "a member of a struct");
    case ExprKind::Statements: return require(&Features::cKeywords, "a block inside an expression");
    case ExprKind::Cast:
      if (!expr.typeName->declarators.front().derivations.empty()) require(&Features::pointers, "a cast to this type");
      return require(&Features::casts, "a cast", "int and float convert by themselves");
    case ExprKind::CompoundLiteral: return require(&Features::cInitializers, "a compound literal");
    default:
      if (!features_.cOperators) checkOperator(expr);
  }
}

void SubsetChecker::checkOperator(const Expr& expr) const {
  Position at = expr.position;
  switch (expr.kind) {
    case ExprKind::Unary:
    case ExprKind::Binary:
      if (isBitwise(expr.op)) failNotSysY(at, &Features::cOperators, fmt::format("the operator '{}'", spell(expr.op)));
      return;
    case ExprKind::Assign:
      if (expr.op == Operator::None) {
        failNotSysY(at, &Features::cOperators, "an assignment inside an expression", "to compare, write '=='");
      }
      failNotSysY(at, &Features::cOperators, fmt::format("the operator '{}='", spell(expr.op)),
                  isBitwise(expr.op) ? "" : fmt::format("write 'x = x {} y'", spell(expr.op)));
    case ExprKind::Comma: failNotSysY(at, &Features::cOperators, "the comma operator");
    case ExprKind::Conditional: failNotSysY(at, &Features::cOperators, "the operator '?:'", "use 'if'");
    default: return;
  }
}

void SubsetChecker::check(const Declaration& declaration, const Declarator& declarator) const {
  const Expr* initial = declarator.initializer ? declarator.initializer->value : nullptr;
  bool isSizedByString = initial && initial->kind == ExprKind::String;
  for (const Derivation& derivation : declarator.derivations) {
    Position at = derivation.position;
    if (derivation.kind == TypeKind::Pointer && !features_.pointers) failNotSysY(at, &Features::pointers, "a pointer");
    if (derivation.kind == TypeKind::Array && !derivation.length && !features_.cInitializers && !isSizedByString) {
      failNotSysY(at, &Features::cInitializers, "an array without a size");
    }
    if (derivation.kind != TypeKind::Function || features_.prototypes) continue;
    for (const Mention& name : derivation.oldStyleNames) {
      fail(name.position, "the parameter '{}' needs a type", name.name->text);
    }
    if (derivation.isVariadic) failNotSysY(at, &Features::prototypes, "a function with '...'");
    if (!declaration.body) {
      failNotSysY(declarator.position, &Features::prototypes, "declaring a function without its body",
                  "define it above its first call");
    }
  }
  requireDimension(declaration.specifiers, declarator);
  bool isConstant = features_.constIsConstant && (declaration.specifiers.qualifiers & constQualifier) != 0;
  if (isConstant && !declarator.initializer && !declaration.body) {
    fail(declarator.position, "the constant '{}' needs a value", declarator.name->text);
  }
}

void SubsetChecker::requireDimension(const Specifiers& specifiers, const Declarator& declarator) const {
  if ((specifiers.qualifiers & tensorQualifier) == 0 || !declarator.derivations.empty()) return;
  fail(declarator.position, "a tensor needs at least one dimension");
}

/// These errors leave the parameter usable, so that the function's body can still be checked.
void SubsetChecker::checkParameter(const Declaration& parameter) const {
  if (features_.pointers) return;
  const Declarator& declarator = parameter.declarators.front();
  auto refuse = [&](Position position, std::string_view construct, std::string_view advice = {}) {
    reporter_.error(position, notSysY(&Features::pointers, construct, advice));
  };
  requireDimension(parameter.specifiers, declarator);
  if (parameter.specifiers.basic == TypeKind::Void && declarator.derivations.empty() && !declarator.name) {
    return refuse(declarator.position, "'(void)'", "write '()'");
  }
  if (parameter.specifiers.qualifiers & constQualifier) refuse(parameter.specifiers.position, "a const parameter");
  for (const Derivation& derivation : declarator.derivations) {
    if (derivation.kind != TypeKind::Array) {
      return refuse(derivation.position, "a pointer", "an array parameter is written 'int a[]'");
    }
    if ((derivation.length || derivation.hasStar) && &derivation == &declarator.derivations.back()) {
      refuse(derivation.position, "a size in a parameter's first brackets", "leave them empty");
    }
  }
}

void SubsetChecker::checkBraces(const Initializer& list, const Type* type) const {
  if (features_.cInitializers) return;
  if (!type->isArray()) {
    fail(list.position, "braces must fill a whole array or row, but here a single '{}' is due", spell(type));
  }
  if (list.trailingComma != 0) {
    reporter_.error(list.trailingComma, notSysY(&Features::cInitializers, "a comma after the last element"));
  }
  for (const Initializer& item : list.items) {
    if (!item.designators.empty()) {
      failNotSysY(item.designators.front().position, &Features::cInitializers, "a designated initialiser");
    }
  }
}

void SubsetChecker::requireNumber(const Expr& checked) const {
  const Type* type = checked.type;
  if (features_.pointers || !type->element) return;
  const Symbol* symbol = subscriptedSymbol(checked);
  std::string_view name = symbol ? symbol->name->text : "this";
  if (type->isFunction()) fail(checked.position, "'{0}' is a function; call it as '{0}(...)'", name);
  if (type->isTensor()) fail(checked.position, "this is a '{}', but a single number is needed here", spell(type));
  unsigned missing = type->depth;
  fail(checked.position, "'{}' is an array, and needs {} more subscript{} to give a number", name, missing,
       missing == 1 ? "" : "s");
}

}  // namespace frontend
