// Names, literals and postfix expressions.

#include <algorithm>
#include <utility>

#include "frontend/ast/constants.h"
#include "frontend/sema/checker.h"
#include "frontend/sema/suggestions.h"

namespace frontend {

/// Types the expression and returns it, or the node that replaces it. Arrays and functions stay as they are.
Expr* Checker::check(Expr* expr) {
  if (isSysY_) requireSysY(*expr);
  expr = checkKind(expr);
  for (const Expr* child : {expr->left, expr->right, expr->condition}) {
    if (child && child->hasEffects && !expr->isConstant) expr->hasEffects = true;
  }
  fold(*expr);
  return expr;
}

Expr* Checker::checkKind(Expr* expr) {
  switch (expr->kind) {
    case ExprKind::String: return checkString(expr);
    case ExprKind::Name: return checkName(expr, false);
    case ExprKind::Unary: return checkUnary(expr);
    case ExprKind::AddressOf: return checkAddressOf(expr);
    case ExprKind::Dereference: return checkDereference(expr);
    case ExprKind::Binary:
      expr->left = value(expr->left);
      expr->right = value(expr->right);
      return checkBinary(expr);
    case ExprKind::Logical:
      expr->left = condition(expr->left);
      expr->right = condition(expr->right);
      expr->type = basic(TypeKind::Int);
      return expr;
    case ExprKind::Comma:
      expr->left = decayed(check(expr->left));
      expr->right = decayed(check(expr->right));
      expr->type = expr->right->type->unqualified;
      return expr;
    case ExprKind::Conditional: return checkConditional(expr);
    case ExprKind::PreIncrement:
    case ExprKind::PostIncrement: expr->right = newInteger(1, expr->position); return checkAssignment(expr);
    case ExprKind::Assign: return checkAssignment(expr);
    case ExprKind::Index: return checkIndex(expr);
    case ExprKind::Member: return checkMember(expr);
    case ExprKind::Call: return checkCall(expr);
    case ExprKind::Cast: return checkCast(expr);
    case ExprKind::SizeOf:
    case ExprKind::AlignOf: return checkSizeOf(expr);
    case ExprKind::CompoundLiteral: return checkCompoundLiteral(expr);
    case ExprKind::VaArg: return checkVaArg(expr);
    default: return expr;
  }
}

Expr* Checker::checkName(Expr* expr, bool isCalled) {
  Symbol* symbol = symbols_.find(expr->name);
  if (!symbol && function_ && !isSysY_ && expr->name->text == "__func__") {
    expr->kind = ExprKind::String;
    expr->text = function_->symbol->name->text;
    checkString(expr);
    expr->type = types_.qualified(expr->type, constQualifier);
    return expr;
  }
  if (!symbol) failUndeclared(*expr, isCalled);
  if (symbol->kind == Symbol::Kind::Invalid) throw Abandoned();
  // In SysY a local variable does not hide a function from a call.
  if (isSysY_ && isCalled && symbol->linkage == Linkage::None && linked_.find(expr->name)) {
    symbol = linked_.find(expr->name);
  }
  if (symbol->kind == Symbol::Kind::Typedef) fail(expr->position, "'{}' is a type, not a value", expr->name->text);
  if (symbol->kind == Symbol::Kind::Builtin && !isCalled) {
    fail(expr->position, "'{}' can only be called", expr->name->text);
  }

  symbol->isUsed = true;
  symbol->isNeeded |= !isInSizeOf_;
  if (symbol->linkage == Linkage::Internal) notePrivateUse(expr->position);
  ++symbol->looseUses;
  symbol->isUsedInOwnInitializer |= symbol->isBeingInitialized;
  expr->symbol = symbol;
  expr->type = symbol->type;
  expr->isLvalue = symbol->kind == Symbol::Kind::Variable;
  expr->isConstant = symbol->kind == Symbol::Kind::Constant;
  expr->bits = symbol->bits;
  return expr;
}

Expr* Checker::checkString(Expr* expr) {
  expr->type = types_.arrayOf(basic(TypeKind::Char), expr->text.size() + 1);
  expr->isLvalue = true;
  expr->symbol = newSymbol(Symbol::Kind::Variable, nullptr, expr->type, expr->position);
  expr->symbol->isStatic = expr->symbol->isDefined = true;
  expr->symbol->string = expr;
  return expr;
}

Expr* Checker::checkIndex(Expr* expr) {
  expr->left = decayed(check(expr->left));
  expr->right = value(expr->right);
  if (!isSysY_ && expr->left->type->isInteger() && expr->right->type->isPointer()) return checkReversedIndex(expr);
  const Type* pointer = expr->left->type;
  if (!pointer->isPointer()) {
    const Symbol* base = subscriptedSymbol(*expr);
    if (!base) fail(expr->position, "'{}' is not an array, so it takes no subscript", spell(pointer));
    fail(expr->position, "too many subscripts for '{}'", spell(base->type, std::string(base->name->text)));
  }
  if (!expr->right->type->isInteger()) {
    fail(expr->right->position, "a subscript must be an integer, not '{}'", spell(expr->right->type));
  }
  requireSteppable(pointer, expr->position);
  expr->type = pointer->element;
  expr->isLvalue = true;
  if (Symbol* array = arrayOfElement(*expr)) --array->looseUses;
  if (isSysY_ && expr->type->isConst() && expr->type->isScalar()) foldConstantElement(*expr);
  return expr;
}

/// `i[a]` becomes `*(i + a)`, so that every Index has its pointer on the left.
Expr* Checker::checkReversedIndex(Expr* expr) {
  expr->kind = ExprKind::Binary;
  expr->op = Operator::Add;
  expr->hasEffects = expr->left->hasEffects || expr->right->hasEffects;
  Expr* element = wrap(ExprKind::Dereference, checkBinary(expr), expr->right->type->element);
  element->isLvalue = true;
  return element;
}

/// In SysY an element of a const array is a constant.
void Checker::foldConstantElement(Expr& element) {
  uint64_t offset = 0;
  const Expr* array = &element;
  while (array->kind == ExprKind::Index && array->left->kind == ExprKind::Decay) {
    const Expr& index = *array->right;
    uint64_t stride = array->type->size();
    array = array->left->left;
    if (!index.isConstant || static_cast<uint64_t>(index.bits) >= array->type->length) return;
    offset += index.bits * stride;
  }
  if (array->kind != ExprKind::Name || array->symbol->isBeingInitialized) return;
  std::span<InitialValue> values = array->symbol->initial;
  auto found = std::ranges::lower_bound(values, offset, {}, &InitialValue::offset);
  element.bits = found != values.end() && found->offset == offset ? found->bits : 0;
  element.isConstant = true;
}

Expr* Checker::checkMember(Expr* expr) {
  expr->left = check(expr->left);
  const Type* type = expr->left->type;
  std::string_view name = expr->name->text;
  if (type->isPointer() && type->element->isRecord() && !expr->left->isArrow) {
    fail(expr->position, "this is a pointer, so write '->{}'", name);
  }
  if (!type->isRecord()) fail(expr->position, "'{}' is not a struct or a union, so it has no members", spell(type));
  if (!type->isComplete()) fail(expr->position, "'{}' is not defined here", spell(type));
  if (!type->record->memberByName.contains(name)) {
    NearestName nearest(name);
    for (const auto& entry : type->record->memberByName) nearest.consider(entry.first);
    fail(expr->position, "'{}' has no member named '{}'{}", spell(type), name, nearest.suggestion());
  }
  // The name may lie inside anonymous members, each of which adds its offset.
  for (const Member* member = nullptr; !member || !member->name;) {
    const Record& record = *type->record;
    member = &record.members[record.memberByName.at(name)];
    expr->offset += member->offset;
    expr->isTrailing = record.isUnion || member == &record.members.back();
    type = types_.qualified(member->type, type->qualifiers & ~restrictQualifier);
  }
  expr->type = type;
  expr->isLvalue = expr->left->isLvalue;
  return expr;
}

Expr* Checker::checkCall(Expr* expr) {
  const Symbol* callee = nullptr;
  if (expr->left->kind == ExprKind::Name) {
    expr->name = expr->left->name;
    callee = checkName(expr->left, true)->symbol;
    if (callee->kind == Symbol::Kind::Builtin) return checkBuiltinCall(expr, *callee);
  } else {
    expr->left = check(expr->left);
  }
  const Type* written = expr->left->type;
  expr->left = decayed(expr->left);
  const Type* function = expr->left->type->element;
  if (!function || !function->isFunction()) {
    if (expr->name) fail(expr->position, "'{}' is not a function; it has type '{}'", expr->name->text, spell(written));
    fail(expr->position, "this is not a function; it has type '{}'", spell(written));
  }
  checkArguments(*expr, function, callee);
  expr->type = function->element;
  if (!expr->type->isVoid() && !expr->type->isComplete()) {
    fail(expr->position, "this call returns '{}', which is not defined here", spell(expr->type));
  }
  requireStackAlignment(expr->type->alignment(), expr->position);
  for (const Expr* argument : expr->arguments) requireStackAlignment(argument->type->alignment(), argument->position);
  expr->hasEffects = true;
  return expr;
}

void Checker::checkArguments(Expr& call, const Type* function, const Symbol* callee) {
  std::string name = call.name ? fmt::format("'{}'", call.name->text) : "this function";
  size_t wanted = function->parameters.size();
  size_t given = call.arguments.size();
  if (given < wanted || (given > wanted && function->hasPrototype && !function->isVariadic)) {
    std::string message = fmt::format("{} takes {}{} argument{}, but gets {}", name,
                                      function->isVariadic ? "at least " : "", wanted, wanted == 1 ? "" : "s", given);
    if (callee) failWithEarlier(call.position, message, *callee);
    fail(call.position, "{}", message);
  }
  for (unsigned index = 0; index < given; ++index) {
    Expr*& argument = call.arguments[index];
    const Type* parameter = index < wanted ? function->parameters[index] : nullptr;
    if (!parameter) {
      argument = value(argument);
      argument = convert(argument, argument->type->isFloating() ? basic(TypeKind::Double) : promoted(argument->type));
    } else if (isSysY_ && parameter->isPointer()) {
      argument = checkSysYArrayArgument(argument, parameter, callee, {name, index + 1});
    } else {
      argument = convertAsIfAssigned(value(argument), parameter, {name, index + 1});
    }
  }
}

Expr* Checker::checkSizeOf(Expr* expr) {
  if (expr->left) {
    // An error may leave this set, but then nothing asks which symbols are needed.
    bool wasInSizeOf = std::exchange(isInSizeOf_, true);
    expr->left = check(expr->left);
    isInSizeOf_ = wasInSizeOf;
  }
  const Type* type = expr->left ? expr->left->type : namedType(*expr->typeName);
  if (!type->isComplete()) fail(expr->position, "'{}' has no size", spell(type));
  if (expr->left && expr->left->kind == ExprKind::Name) --expr->left->symbol->looseUses;
  expr->type = basic(TypeKind::UnsignedLong);
  expr->bits = static_cast<int64_t>(expr->kind == ExprKind::SizeOf ? type->size() : type->alignment());
  expr->isConstant = true;
  return expr;
}

Expr* Checker::checkCompoundLiteral(Expr* expr) {
  const Type* type = namedType(*expr->typeName);
  if (!type->isComplete() && !type->isArray()) fail(expr->position, "'{}' has no size", spell(type));
  Symbol* object = expr->symbol = newSymbol(Symbol::Kind::Variable, nullptr, type, expr->position);
  object->isStatic = !function_;
  if (function_) requireStackAlignment(type->alignment(), expr->position);
  initialize(*object, *expr->initializer);
  object->isDefined = true;
  if (function_) countStorage(*object);
  expr->type = object->type;
  expr->isLvalue = true;
  expr->hasEffects =
      std::ranges::any_of(object->initial, [](const auto& part) { return part.expr && part.expr->hasEffects; });
  return expr;
}

Expr* Checker::checkVaArg(Expr* expr) {
  expr->left = vaListPointer(expr->left);
  const Type* type = expr->type = namedType(*expr->typeName)->unqualified;
  if (!type->isComplete() || type->isArray()) fail(expr->position, "no argument can have type '{}'", spell(type));
  if (promoted(type)->kind != type->kind || type->kind == TypeKind::Float) {
    reporter_.warning(expr->position, fmt::format("'{}' is passed through '...' as '{}', so ask for that", spell(type),
                                                  type->isFloating() ? "double" : "int"));
  }
  expr->hasEffects = true;
  return expr;
}

}  // namespace frontend
