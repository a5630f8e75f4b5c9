#include "frontend/sema/expressions/builtins.h"

#include <array>
#include <bit>

#include "frontend/constants/constants.h"
#include "frontend/sema/expressions/calls.h"
#include "frontend/sema/expressions/expressions.h"
#include "frontend/sema/predeclared.h"
#include "frontend/sema/types/declared_types.h"

namespace frontend {
namespace {

/// The suffixes that choose a builtin's type.
enum class Suffixes : uint8_t { None, Integer, Floating };

/// `value` is not 0 where that would leave the result undefined.
int evaluateBitCount(Builtin which, uint64_t value, int width) {
  int unused = 64 - width;
  switch (which) {
    case Builtin::LeadingZeros: return std::countl_zero(value) - unused;
    case Builtin::TrailingZeros: return std::min(std::countr_zero(value), width);
    case Builtin::OneBits: return std::popcount(value);
    case Builtin::FirstOneBit: return value == 0 ? 0 : std::countr_zero(value) + 1;
    default: return std::min(std::max(std::countl_zero(value << unused), std::countl_one(value << unused)), width) - 1;
  }
}

/// gcc's numbers for the kinds of type.
int classOf(const Type* type) {
  if (type->isInteger()) return 1;
  if (type->isPointer()) return 5;
  if (type->isFloating()) return 8;
  if (type->isComplex()) return 9;
  return type->isRecord() ? 12 + type->record->isUnion : 0;
}

}  // namespace

struct BuiltinChecker::Row {
  std::string_view name;
  Expr* (BuiltinChecker::*check)();
  uint8_t leastArguments;
  uint8_t mostArguments;
  Suffixes suffixes = Suffixes::None;
  Builtin builtin = Builtin::None;
  Operator op = Operator::None;
};

struct BuiltinChecker::Match {
  const Row* row = nullptr;
  TypeKind kind = TypeKind::Int;
};

BuiltinChecker::Match BuiltinChecker::find(std::string_view name) {
  using Self = BuiltinChecker;
  using enum Suffixes;
  // The suffix of a name that ends in `_overflow` stands before that.
  static constexpr auto rows = std::to_array<Row>({
      {"clz", &Self::countBits, 1, 1, Integer, Builtin::LeadingZeros},
      {"ctz", &Self::countBits, 1, 1, Integer, Builtin::TrailingZeros},
      {"popcount", &Self::countBits, 1, 1, Integer, Builtin::OneBits},
      {"parity", &Self::countBits, 1, 1, Integer, Builtin::OneBits, Operator::BitAnd},
      {"ffs", &Self::countBits, 1, 1, Integer, Builtin::FirstOneBit},
      {"clrsb", &Self::countBits, 1, 1, Integer, Builtin::SignBits},
      {"bswap16", &Self::swapBytes, 1, 1},
      {"bswap32", &Self::swapBytes, 1, 1},
      {"bswap64", &Self::swapBytes, 1, 1},
      {"add_overflow", &Self::overflow, 3, 3, None, Builtin::Overflow, Operator::Add},
      {"sub_overflow", &Self::overflow, 3, 3, None, Builtin::Overflow, Operator::Subtract},
      {"mul_overflow", &Self::overflow, 3, 3, None, Builtin::Overflow, Operator::Multiply},
      {"add_overflow_p", &Self::overflow, 3, 3, None, Builtin::Overflow, Operator::Add},
      {"sub_overflow_p", &Self::overflow, 3, 3, None, Builtin::Overflow, Operator::Subtract},
      {"mul_overflow_p", &Self::overflow, 3, 3, None, Builtin::Overflow, Operator::Multiply},
      {"sadd_overflow", &Self::typedOverflow, 3, 3, Integer, Builtin::Overflow, Operator::Add},
      {"uadd_overflow", &Self::typedOverflow, 3, 3, Integer, Builtin::Overflow, Operator::Add},
      {"ssub_overflow", &Self::typedOverflow, 3, 3, Integer, Builtin::Overflow, Operator::Subtract},
      {"usub_overflow", &Self::typedOverflow, 3, 3, Integer, Builtin::Overflow, Operator::Subtract},
      {"smul_overflow", &Self::typedOverflow, 3, 3, Integer, Builtin::Overflow, Operator::Multiply},
      {"umul_overflow", &Self::typedOverflow, 3, 3, Integer, Builtin::Overflow, Operator::Multiply},

      {"expect", &Self::expect, 2, 2},
      {"expect_with_probability", &Self::expect, 3, 3},
      {"unreachable", &Self::plain, 0, 0, None, Builtin::Unreachable},
      {"trap", &Self::plain, 0, 0, None, Builtin::Trap},
      {"prefetch", &Self::prefetch, 1, 3},
      {"frame_address", &Self::stackAddress, 1, 1, None, Builtin::FrameAddress},
      {"return_address", &Self::stackAddress, 1, 1, None, Builtin::ReturnAddress},
      {"extract_return_addr", &Self::firstArgument, 1, 1},
      {"assume_aligned", &Self::firstArgument, 2, 3},
      {"constant_p", &Self::isConstant, 1, 1},
      {"choose_expr", &Self::chooseExpression, 3, 3},
      {"classify_type", &Self::classifyType, 1, 1},
      {"object_size", &Self::objectSize, 2, 2},
      {"va_start", &Self::vaStart, 2, 2},
      {"va_copy", &Self::vaCopy, 2, 2},
      {"va_end", &Self::vaEnd, 1, 1},

      {"inf", &Self::infinity, 0, 0, Floating},
      {"huge_val", &Self::infinity, 0, 0, Floating},
      {"nan", &Self::notANumber, 1, 1, Floating},
      {"nans", &Self::notANumber, 1, 1, Floating},
      {"complex", &Self::makeComplex, 2, 2},
      {"signbit", &Self::signBit, 1, 1, Floating},
      {"isnan", &Self::classifyNumber, 1, 1, Floating},
      {"isinf", &Self::classifyNumber, 1, 1, Floating},
      {"isinf_sign", &Self::classifyNumber, 1, 1},
      {"finite", &Self::classifyNumber, 1, 1, Floating},
      {"isfinite", &Self::classifyNumber, 1, 1},
      {"isnormal", &Self::classifyNumber, 1, 1},
      {"fpclassify", &Self::classifyNumber, 6, 6},
      {"isgreater", &Self::compareQuietly, 2, 2, None, Builtin::None, Operator::Greater},
      {"isgreaterequal", &Self::compareQuietly, 2, 2, None, Builtin::None, Operator::GreaterEqual},
      {"isless", &Self::compareQuietly, 2, 2, None, Builtin::None, Operator::Less},
      {"islessequal", &Self::compareQuietly, 2, 2, None, Builtin::None, Operator::LessEqual},
      {"islessgreater", &Self::compareQuietly, 2, 2},
      {"isunordered", &Self::compareQuietly, 2, 2},
  });
  constexpr std::string_view prefix = "__builtin_";
  if (!name.starts_with(prefix)) return {};
  name.remove_prefix(prefix.size());
  for (const Row& row : rows) {
    std::string_view tail = row.name.ends_with("_overflow") ? "_overflow" : "";
    std::string_view stem = row.name.substr(0, row.name.size() - tail.size());
    if (name.size() < row.name.size() || !name.starts_with(stem) || !name.ends_with(tail)) continue;
    std::string_view suffix = name.substr(stem.size(), name.size() - row.name.size());
    if (suffix.empty()) return {&row, row.suffixes == Floating ? TypeKind::Double : TypeKind::Int};
    if (row.suffixes == Integer && suffix == "l") return {&row, TypeKind::Long};
    if (row.suffixes == Integer && suffix == "ll") return {&row, TypeKind::LongLong};
    if (row.suffixes == Floating && suffix == "f") return {&row, TypeKind::Float};
    if (row.suffixes == Floating && suffix == "l") return {&row, TypeKind::LongDouble};
  }
  return {};
}

bool BuiltinChecker::isKnown(std::string_view name) {
  return find(name).row != nullptr;
}

Expr* BuiltinChecker::check(Expr* call) {
  auto [row, kind] = find(call->name->text);
  CallChecker(context_).requireArgumentCount(*call, row->leastArguments, row->mostArguments);
  call_ = call;
  name_ = row->name;
  type_ = basic(kind);
  builtin_ = row->builtin;
  op_ = row->op;
  return (this->*row->check)();
}

Expr* BuiltinChecker::argument(size_t index, const Type* type) {
  std::string name = fmt::format("'{}'", call_->name->text);
  return conversions().convertAsIfAssigned(expressions().value(call_->arguments[index]), type,
                                           {name, static_cast<unsigned>(index + 1)});
}

Bits BuiltinChecker::constantArgument(size_t index) {
  return conversions().integerConstant(*expressions().value(call_->arguments[index]), "this argument");
}

Expr* BuiltinChecker::node(Builtin which, const Type* type, const std::vector<Expr*>& arguments) {
  Expr* result = conversions().builtin(which, type, arguments, call_->position);
  result->op = op_;
  result->name = call_->name;
  return result;
}

Expr* BuiltinChecker::plain() {
  return node(builtin_, basic(TypeKind::Void), {});
}

Expr* BuiltinChecker::countBits() {
  bool isSigned = builtin_ == Builtin::FirstOneBit || builtin_ == Builtin::SignBits;
  Expr* operand = argument(0, types_.integer(type_->size(), isSigned));
  if (!operand->isConstant) return node(builtin_, basic(TypeKind::Int), {operand});
  auto bits = static_cast<uint64_t>(integerValue(operand->bits, types_.integer(type_->size(), false)));
  int count = evaluateBitCount(builtin_, bits, static_cast<int>(8 * type_->size()));
  return conversions().integer(op_ == Operator::BitAnd ? count % 2 : count, call_->position);
}

Expr* BuiltinChecker::swapBytes() {
  uint64_t bytes = name_.ends_with("16") ? 2 : 4 + 4 * name_.ends_with("64");
  const Type* type = types_.integer(bytes, false);
  Expr* operand = argument(0, type);
  if (!operand->isConstant) return node(Builtin::ByteSwap, type, {operand});
  Bits swapped = 0;
  for (uint64_t index = 0; index < bytes; ++index) swapped = swapped << 8 | (operand->bits >> (8 * index) & 0xFF);
  return conversions().constant(type, wrapTo(type, swapped), call_->position);
}

Expr* BuiltinChecker::expect() {
  const Type* type = basic(TypeKind::Long);
  Expr* value = argument(0, type);
  Expr* likely = argument(1, type);
  if (call_->arguments.size() > 2) argument(2, basic(TypeKind::Double));
  return value->isConstant && !likely->hasEffects ? value : node(Builtin::Expect, type, {value, likely});
}

Expr* BuiltinChecker::prefetch() {
  constexpr Bits greatestLocality = 3;
  const Type* anything = types_.qualified(basic(TypeKind::Void), constQualifier | volatileQualifier);
  Expr* address = argument(0, types_.pointerTo(anything));
  size_t count = call_->arguments.size();
  Bits isForWrite = count > 1 && constantArgument(1) == 1;
  Bits locality = count > 2 ? std::clamp<Bits>(constantArgument(2), 0, greatestLocality) : greatestLocality;
  Position at = call_->position;
  return node(Builtin::Prefetch, basic(TypeKind::Void),
              {address, conversions().integer(isForWrite, at), conversions().integer(locality, at)});
}

Expr* BuiltinChecker::stackAddress() {
  if (constantArgument(0) != 0) fail(call_->position, "'{}' of a caller is not supported", call_->name->text);
  return node(builtin_, types_.pointerTo(basic(TypeKind::Void)), {});
}

/// The other arguments are hints.
Expr* BuiltinChecker::firstArgument() {
  const Type* anything = basic(TypeKind::Void);
  Conversions::Shared pointer =
      conversions().share(argument(0, types_.pointerTo(types_.qualified(anything, constQualifier))));
  std::vector<Expr*> steps{pointer.first};
  for (size_t index = 1; index < call_->arguments.size(); ++index) {
    steps.push_back(argument(index, basic(TypeKind::UnsignedLong)));
  }
  return conversions().after(steps, conversions().convert(pointer.again, types_.pointerTo(anything)));
}

/// The answer is the same at every level, so it does not count what the optimiser would find.
Expr* BuiltinChecker::isConstant() {
  const Expr* operand = expressions().unevaluated(call_->arguments[0]);
  return conversions().integer(operand->kind == ExprKind::String || complexConstant(*operand), call_->position);
}

Expr* BuiltinChecker::chooseExpression() {
  size_t chosen = constantArgument(0) != 0 ? 1 : 2;
  expressions().unevaluated(call_->arguments[3 - chosen]);
  return expressions().check(call_->arguments[chosen]);
}

Expr* BuiltinChecker::classifyType() {
  const Expr* operand = conversions().decayed(expressions().unevaluated(call_->arguments[0]));
  return conversions().integer(classOf(operand->type), call_->position);
}

/// Gives the answer that stands for "unknown", which is always allowed.
Expr* BuiltinChecker::objectSize() {
  expressions().unevaluated(call_->arguments[0]);
  bool asksForLeast = (constantArgument(1) & 2) != 0;
  return conversions().constant(basic(TypeKind::UnsignedLong), asksForLeast ? 0 : -1, call_->position);
}

/// The `_p` forms take an example of the result's type, and their result goes into a temporary.
Expr* BuiltinChecker::overflow() {
  std::vector<Expr*> operands;
  for (Expr* given : call_->arguments) operands.push_back(expressions().value(given));
  Expr* example = name_.ends_with("_p") ? operands[2] : nullptr;
  if (example) {
    if (withoutConversions(*example).isBitField()) fail(example->position, "a bit-field is not supported here");
    Expr* temporary =
        conversions().nameOf(scopes().newTemporary(example->type->unqualified, example->position), example->position);
    operands[2] = conversions().comma(
        example, conversions().wrap(ExprKind::AddressOf, temporary, types_.pointerTo(temporary->type)));
  }
  const Type* result = operands[2]->type->isPointer() ? operands[2]->type->element : basic(TypeKind::Void);
  if (!operands[0]->type->isInteger() || !operands[1]->type->isInteger() || !result->isInteger() || result->isBool() ||
      result->isConst() || !result->isComplete()) {
    fail(call_->position, "'{}' takes two integers and {}an integer", call_->name->text,
         example ? "" : "a pointer to ");
  }
  return node(Builtin::Overflow, basic(TypeKind::Bool), operands);
}

Expr* BuiltinChecker::typedOverflow() {
  const Type* type = basic(static_cast<TypeKind>(static_cast<int>(type_->kind) + name_.starts_with('u')));
  return node(Builtin::Overflow, basic(TypeKind::Bool),
              {argument(0, type), argument(1, type), argument(2, types_.pointerTo(type))});
}

Expr* BuiltinChecker::vaStart() {
  Expr* list = vaListPointer(call_->arguments[0]);
  if (!context_.function || !context_.function->type->isVariadic) {
    fail(call_->position, "va_start belongs in a function whose parameters end with '...'");
  }
  expressions().unevaluated(call_->arguments[1]);
  return node(Builtin::VaStart, basic(TypeKind::Void), {list});
}

/// `va_copy(to, from)` becomes an assignment of the struct that holds a va_list's state.
Expr* BuiltinChecker::vaCopy() {
  Expr* to = conversions().dereference(vaListPointer(call_->arguments[0]));
  Expr* from = conversions().dereference(vaListPointer(call_->arguments[1]));
  return conversions().convert(conversions().assign(to, from), basic(TypeKind::Void));
}

/// It has nothing to do on any target.
Expr* BuiltinChecker::vaEnd() {
  return conversions().convert(vaListPointer(call_->arguments[0]), basic(TypeKind::Void));
}

Expr* BuiltinChecker::vaListPointer(Expr* list) {
  const Type* vaList = predeclared().vaList();
  const Type* state = vaList->innermost();
  list = expressions().value(list);
  if (vaList->isArray() && list->type->isPointer() && list->type->element->unqualified == state) return list;
  if (list->type->unqualified != vaList || !list->isLvalue) {
    fail(list->position, "this must be a va_list, not '{}'", spell(list->type));
  }
  return conversions().wrap(ExprKind::AddressOf, list, types_.pointerTo(state));
}

Expr* BuiltinChecker::checkVaArg(Expr* expr) {
  expr->left = vaListPointer(expr->left);
  size_t mark = declaredTypes().sizeMark();
  const Type* type = expr->type = declaredTypes().namedType(*expr->typeName)->unqualified;
  if (!type->isComplete() || type->isArray()) fail(expr->position, "no argument can have type '{}'", spell(type));
  if (const Type* passed = types_.promotedArgument(type); passed->kind != type->kind) {
    warn(Warning::Varargs, expr->position, "'{}' is passed through '...' as '{}', so ask for that", spell(type),
         spell(passed));
  }
  expr->hasEffects = true;
  return conversions().after(declaredTypes().takeSizes(mark), expr);
}

}  // namespace frontend
