#include "frontend/sema/expressions/expressions.h"

#include <algorithm>

#include "frontend/constants/constants.h"
#include "frontend/sema/declarations/attributes.h"
#include "frontend/sema/declarations/declarations.h"
#include "frontend/sema/declarations/initializers.h"
#include "frontend/sema/expressions/builtins.h"
#include "frontend/sema/expressions/calls.h"
#include "frontend/sema/expressions/conversions.h"
#include "frontend/sema/expressions/operators.h"
#include "frontend/sema/predeclared.h"
#include "frontend/sema/statements/jumps.h"
#include "frontend/sema/statements/statements.h"
#include "frontend/sema/suggestions.h"
#include "frontend/sema/sysy_subset.h"
#include "frontend/sema/types/declared_types.h"
#include "frontend/sema/warnings/slips.h"

namespace frontend {
namespace {

/// Where const means constant, so is an element of a const array whose subscripts are.
void foldConstantElement(Expr& element) {
  const Expr* array = &element;
  while (array->kind == ExprKind::Index && array->left->kind == ExprKind::Decay) {
    const Expr& index = *array->right;
    array = array->left->left;
    if (!index.isConstant || static_cast<uint64_t>(index.bits) >= array->type->length) return;
  }
  std::optional<Bits> held = readConstantObject(element);
  element.isConstant = held.has_value();
  element.bits = held.value_or(0);
}

}  // namespace

Expr* ExpressionChecker::check(Expr* expr) {
  SubsetChecker(context_).check(*expr);
  SlipChecker(context_).checkAsWritten(*expr);
  return Conversions::finish(checkKind(expr));
}

Expr* ExpressionChecker::value(Expr* expr) {
  return conversions().asValue(check(expr));
}

Expr* ExpressionChecker::valueOrTensor(Expr* expr) {
  expr = check(expr);
  return expr->type->isTensor() ? expr : conversions().asValue(expr);
}

Expr* ExpressionChecker::valueOrVoid(Expr* expr) {
  expr = check(expr);
  SubsetChecker(context_).requireNumber(*expr);
  return conversions().decayed(expr);
}

Expr* ExpressionChecker::discarded(Expr* expr) {
  return expr->kind == ExprKind::Assign ? check(expr) : valueOrVoid(expr);
}

Expr* ExpressionChecker::condition(Expr* expr) {
  expr = value(expr);
  if (!expr->type->isScalar()) fail(expr->position, "'{}' is neither true nor false", spell(expr->type));
  return expr;
}

Expr* ExpressionChecker::unevaluated(Expr* expr) {
  Override isUnevaluated(context_.isUnevaluated, true);
  return check(expr);
}

Expr* ExpressionChecker::checkKind(Expr* expr) {
  switch (expr->kind) {
    case ExprKind::Number:
    case ExprKind::Character: return expr;
    case ExprKind::MakeComplex: expr->type = types_.complexOf(expr->left->type); return expr;
    case ExprKind::String: return checkString(expr);
    case ExprKind::Name: return checkName(expr, false);
    case ExprKind::Index: return checkIndex(expr);
    case ExprKind::Member: return checkMember(expr);
    case ExprKind::RealPart:
    case ExprKind::ImaginaryPart: return checkPart(expr);
    case ExprKind::Call: return CallChecker(context_).check(expr);
    case ExprKind::Cast: return checkCast(expr);
    case ExprKind::SizeOf: return checkSizeOf(expr);
    case ExprKind::AlignOf: return checkAlignOf(expr);
    case ExprKind::OffsetOf: return checkOffsetOf(expr);
    case ExprKind::TypesCompatible: return checkTypesCompatible(expr);
    case ExprKind::Generic: return checkGeneric(expr);
    case ExprKind::CompoundLiteral: return checkCompoundLiteral(expr);
    case ExprKind::Statements: return statements().checkAsExpression(expr);
    case ExprKind::VaArg: return BuiltinChecker(context_).checkVaArg(expr);
    case ExprKind::LabelAddress:
      if (!context_.jumps) fail(expr->position, "a label has an address only inside its function");
      return jumps().checkAddress(expr);
    default: return OperatorChecker(context_).check(expr);
  }
}

Expr* ExpressionChecker::checkName(Expr* expr, bool isCalled) {
  const Name* name = expr->name;
  Symbol* symbol = scopes().symbols.find(name);
  if (Symbol* library = predeclared().libraryBuiltin(name); library && !(symbol && symbol->isDefined)) symbol = library;
  if (!symbol && features_.characters) {
    if (Expr* string = checkFunctionName(expr)) return string;
  }
  if (!symbol && isCalled && features_.oldStyle) symbol = predeclared().declareImplicitly(*expr);
  if (!symbol) scopes().failUndeclared(*expr, isCalled);
  if (symbol->kind == Symbol::Kind::Invalid) throw Abandoned();
  if (features_.callsSeePastLocals && isCalled && symbol->linkage == Linkage::None && scopes().linked.find(name)) {
    symbol = scopes().linked.find(name);
  }
  if (symbol->kind == Symbol::Kind::Typedef) fail(expr->position, "'{}' is a type, not a value", name->text);
  if (symbol->kind == Symbol::Kind::Builtin && !isCalled) fail(expr->position, "'{}' can only be called", name->text);

  attributes().noteUse(*symbol, expr->position);
  symbol->isNeeded |= !context_.isUnevaluated;
  symbol->isRecursive |= symbol == context_.function;
  if (symbol->linkage == Linkage::Internal) declarations().notePrivateUse(expr->position);
  ++symbol->looseUses;
  symbol->isUsedInOwnInitializer |= symbol->isBeingInitialized;
  expr->symbol = symbol;
  expr->type = symbol->type;
  expr->isLvalue = symbol->kind == Symbol::Kind::Variable;
  expr->isConstant = symbol->kind == Symbol::Kind::Constant;
  expr->bits = symbol->bits;
  return expr;
}

/// `__func__` and gcc's two other names for it; null for any other name.
Expr* ExpressionChecker::checkFunctionName(Expr* expr) {
  std::string_view name = expr->name->text;
  if (name != "__func__" && name != "__FUNCTION__" && name != "__PRETTY_FUNCTION__") return nullptr;
  if (!context_.function) warn(Warning::Constraint, expr->position, "'{}' belongs inside a function", name);
  expr->kind = ExprKind::String;
  expr->type = types_.qualified(basic(TypeKind::Char), constQualifier);
  expr->text = context_.function ? context_.function->name->text : "";
  return checkString(expr);
}

Expr* ExpressionChecker::checkString(Expr* expr) {
  expr->type = types_.arrayOf(expr->type, expr->text.size() / expr->type->size() + 1);
  expr->isLvalue = true;
  expr->symbol = scopes().newSymbol(Symbol::Kind::Variable, nullptr, expr->type, expr->position);
  expr->symbol->isStatic = expr->symbol->isDefined = true;
  expr->symbol->string = expr;
  return expr;
}

Expr* ExpressionChecker::checkIndex(Expr* expr) {
  expr->left = conversions().decayed(check(expr->left));
  expr->right = value(expr->right);
  const Type* pointer = expr->left->type;
  // `i[a]` becomes `*(i + a)`, so that every Index has its pointer on the left.
  if (pointer->isInteger() && expr->right->type->isPointer()) {
    return conversions().dereference(OperatorChecker(context_).combine(Operator::Add, expr->left, expr->right));
  }
  if (!pointer->isPointer()) {
    const Symbol* base = subscriptedSymbol(*expr);
    if (!base || !base->name) fail(expr->position, "'{}' is not an array, so it takes no subscript", spell(pointer));
    fail(expr->position, "too many subscripts for '{}'", spell(base->type, std::string(base->name->text)));
  }
  if (!expr->right->type->isInteger()) {
    fail(expr->right->position, "a subscript must be an integer, not '{}'", spell(expr->right->type));
  }
  if (pointer->element->isFunction()) fail(expr->position, "a function takes no subscript");
  OperatorChecker(context_).requireSteppable(pointer, expr->position);
  expr->type = pointer->element;
  expr->isLvalue = true;
  if (Symbol* array = arrayOfElement(*expr)) --array->looseUses;
  if (features_.constIsConstant && expr->type->isConst() && expr->type->isScalar()) foldConstantElement(*expr);
  return expr;
}

Expr* ExpressionChecker::checkMember(Expr* expr) {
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
  while (!expr->member || !expr->member->name) {
    const Record& record = *type->record;
    expr->member = &record.members[record.memberByName.at(name)];
    expr->offset += expr->member->offset;
    expr->isTrailing = record.isUnion || expr->member == &record.members.back();
    type = types_.qualified(expr->member->type, type->qualifiers & (constQualifier | volatileQualifier));
  }
  expr->isTrailing |= type->isArray() && type->length == 0;
  expr->type = type;
  expr->isLvalue = expr->left->isLvalue;
  return expr;
}

/// A real number is its own real part.
Expr* ExpressionChecker::checkPart(Expr* expr) {
  bool isReal = expr->kind == ExprKind::RealPart;
  Expr* whole = check(expr->left);
  const Type* type = whole->type;
  if (!type->isArithmetic()) fail(expr->position, "'{}' is not a number, so it has no parts", spell(type));
  if (!type->isComplex()) {
    if (isReal) return whole;
    Expr* zero = conversions().constant(type->unqualified, 0, expr->position);
    return whole->hasEffects ? conversions().comma(whole, zero) : zero;
  }
  expr->kind = ExprKind::Member;
  expr->left = whole;
  expr->offset = isReal ? 0 : type->part->size();
  expr->type = types_.qualified(type->part, type->qualifiers & ~atomicQualifier);
  expr->isLvalue = whole->isLvalue;
  return expr;
}

Expr* ExpressionChecker::checkCast(Expr* expr) {
  size_t mark = declaredTypes().sizeMark();
  const Type* to = declaredTypes().namedType(*expr->typeName)->unqualified;
  std::span<Expr*> sizes = declaredTypes().takeSizes(mark);
  expr->left = to->isVoid() ? conversions().decayed(check(expr->left)) : value(expr->left);
  return conversions().after(sizes, conversions().cast(expr, to));
}

/// Only the size of a variable-length array is computed at run time.
Expr* ExpressionChecker::checkSizeOf(Expr* expr) {
  size_t mark = declaredTypes().sizeMark();
  Expr* operand = expr->left = expr->left ? unevaluated(expr->left) : nullptr;
  const Type* type = operand ? operand->type : declaredTypes().namedType(*expr->typeName);
  std::span<Expr*> sizes = declaredTypes().takeSizes(mark);
  if (operand && operand->isBitField()) fail(expr->position, "a bit-field has no size in bytes");
  if (type->isVoid() || type->isFunction()) {
    extension(expr->position, "the size of void or of a function");
  } else if (!type->isComplete()) {
    fail(expr->position, "'{}' has no size", spell(type));
  }
  if (operand && operand->kind == ExprKind::Name) --operand->symbol->looseUses;
  if (type->sizeVariable) {
    Expr* size = conversions().after(sizes, declaredTypes().sizeOf(type, expr->position));
    return operand && operand->hasEffects ? conversions().comma(conversions().decayed(operand), size) : size;
  }
  expr->type = basic(features_.numberTypes ? TypeKind::UnsignedLong : TypeKind::Int);
  expr->bits = wrapTo(expr->type, type->size());
  expr->isConstant = true;
  return expr;
}

/// A variable or a member may be aligned otherwise than its type.
Expr* ExpressionChecker::checkAlignOf(Expr* expr) {
  size_t mark = declaredTypes().sizeMark();
  const Expr* operand = expr->left = expr->left ? unevaluated(expr->left) : nullptr;
  const Type* type = operand ? operand->type : declaredTypes().namedType(*expr->typeName);
  declaredTypes().takeSizes(mark);
  if (operand && operand->isBitField()) fail(expr->position, "a bit-field has no alignment");
  if (type->isVoid() || type->isFunction()) {
    extension(expr->position, "the alignment of void or of a function");
  } else if (!(operand ? type->innermost() : type)->isComplete()) {
    fail(expr->position, "'{}' has no size", spell(type));
  }
  uint32_t alignment = operand && operand->member ? operand->member->alignment : type->alignment();
  if (operand && operand->kind == ExprKind::Name) {
    alignment = std::max(alignment, operand->symbol->attributes.alignment);
  }
  expr->type = basic(TypeKind::UnsignedLong);
  expr->bits = alignment;
  expr->isConstant = true;
  return expr;
}

Expr* ExpressionChecker::checkOffsetOf(Expr* expr) {
  Expr* member = check(expr->left);
  if (!member->isLvalue || member->isBitField()) fail(expr->position, "offsetof needs a member that has an address");
  Expr* address = conversions().wrap(ExprKind::AddressOf, member, types_.pointerTo(member->type));
  return conversions().convert(address, basic(TypeKind::UnsignedLong));
}

Expr* ExpressionChecker::checkTypesCompatible(Expr* expr) {
  size_t mark = declaredTypes().sizeMark();
  const Type* first = declaredTypes().namedType(*expr->arguments[0]->typeName);
  const Type* second = declaredTypes().namedType(*expr->arguments[1]->typeName);
  declaredTypes().takeSizes(mark);
  return conversions().integer(types_.composite(first->unqualified, second->unqualified) != nullptr, expr->position);
}

Expr* ExpressionChecker::checkGeneric(Expr* expr) {
  const Type* tested = conversions().decayed(unevaluated(expr->left))->type->unqualified;
  Expr* chosen = nullptr;
  Expr* fallback = nullptr;
  std::vector<const Type*> listed;
  for (Expr* association : expr->arguments) {
    Position at = association->position;
    if (!association->typeName) {
      if (std::exchange(fallback, association)) fail(at, "this _Generic already has a default");
      continue;
    }
    const Type* type = declaredTypes().namedType(*association->typeName);
    if (!type->isComplete() || type->isVariablyModified) fail(at, "_Generic cannot test for '{}'", spell(type));
    if (std::ranges::any_of(listed, [&](const Type* other) { return types_.composite(other, type) != nullptr; })) {
      fail(at, "this _Generic already has a choice for '{}'", spell(type));
    }
    listed.push_back(type);
    if (types_.composite(type, tested)) chosen = association;
  }
  if (!chosen) chosen = fallback;
  if (!chosen) fail(expr->position, "this _Generic has no choice for '{}'", spell(tested));
  for (Expr* association : expr->arguments) {
    association->left = association == chosen ? check(association->left) : unevaluated(association->left);
  }
  return chosen->left;
}

Expr* ExpressionChecker::checkCompoundLiteral(Expr* expr) {
  size_t mark = declaredTypes().sizeMark();
  const Type* type = declaredTypes().namedType(*expr->typeName);
  std::span<Expr*> sizes = declaredTypes().takeSizes(mark);
  if (!type->isComplete() && !type->isArray()) fail(expr->position, "'{}' has no size", spell(type));
  if (type->sizeVariable || (type->isArray() && type->element->sizeVariable)) {
    fail(expr->position, "a compound literal cannot be a variable-length array");
  }
  Symbol* object = expr->symbol = scopes().newSymbol(Symbol::Kind::Variable, nullptr, type, expr->position);
  object->isStatic = !context_.function && !context_.isUnevaluated;
  initialize(context_, *object, *expr->initializer);
  object->isDefined = true;
  if (!sizes.empty()) {
    std::vector<Expr*> preamble(sizes.begin(), sizes.end());
    preamble.insert(preamble.end(), object->preamble.begin(), object->preamble.end());
    object->preamble = arena_.copy(preamble);
  }
  if (context_.function && !context_.isUnevaluated) declarations().countStorage(*object);
  expr->type = object->type;
  expr->isLvalue = true;
  expr->hasEffects = !object->preamble.empty() || std::ranges::any_of(object->initial, [](const auto& part) {
    return part.expr && part.expr->hasEffects;
  });
  return expr;
}

}  // namespace frontend
