#include <fmt/core.h>

#include <algorithm>

#include "frontend/ast/limits.h"
#include "frontend/parse/literals.h"
#include "frontend/parse/tree_builder.h"

namespace frontend {
namespace {

struct Infix {
  ExprKind kind;
  Operator op;
  int precedence;  ///< Higher binds tighter.
};

/// Operators of this precedence or lower group from the right.
constexpr int conditionalPrecedence = 2;

Operator compoundOperator(std::string_view spelling) {
  spelling.remove_suffix(1);
  auto op = Operator::Multiply;
  while (spell(op) != spelling) op = static_cast<Operator>(static_cast<int>(op) + 1);
  return op;
}

Infix infixOf(const Token& token) {
  switch (token.type) {
    case Grammar::Star: return {ExprKind::Binary, Operator::Multiply, 12};
    case Grammar::Slash: return {ExprKind::Binary, Operator::Divide, 12};
    case Grammar::Percent: return {ExprKind::Binary, Operator::Remainder, 12};
    case Grammar::At: return {ExprKind::Binary, Operator::MatrixProduct, 12};
    case Grammar::Plus: return {ExprKind::Binary, Operator::Add, 11};
    case Grammar::Minus: return {ExprKind::Binary, Operator::Subtract, 11};
    case Grammar::ShiftLeft: return {ExprKind::Binary, Operator::ShiftLeft, 10};
    case Grammar::ShiftRight: return {ExprKind::Binary, Operator::ShiftRight, 10};
    case Grammar::Less: return {ExprKind::Binary, Operator::Less, 9};
    case Grammar::Greater: return {ExprKind::Binary, Operator::Greater, 9};
    case Grammar::LessEqual: return {ExprKind::Binary, Operator::LessEqual, 9};
    case Grammar::GreaterEqual: return {ExprKind::Binary, Operator::GreaterEqual, 9};
    case Grammar::Equal: return {ExprKind::Binary, Operator::Equal, 8};
    case Grammar::NotEqual: return {ExprKind::Binary, Operator::NotEqual, 8};
    case Grammar::Ampersand: return {ExprKind::Binary, Operator::BitAnd, 7};
    case Grammar::Caret: return {ExprKind::Binary, Operator::BitXor, 6};
    case Grammar::Bar: return {ExprKind::Binary, Operator::BitOr, 5};
    case Grammar::AndAnd: return {ExprKind::Logical, Operator::And, 4};
    case Grammar::OrOr: return {ExprKind::Logical, Operator::Or, 3};
    case Grammar::Question: return {ExprKind::Conditional, Operator::None, conditionalPrecedence};
    case Grammar::Assign: return {ExprKind::Assign, Operator::None, 1};
    default: return {ExprKind::Assign, compoundOperator(token.text), 1};
  }
}

Operator stepOf(const Token& token) {
  return token.type == Grammar::Increment ? Operator::Add : Operator::Subtract;
}

}  // namespace

void TreeBuilder::limitChain(Position position, unsigned length) {
  if (length <= limits::chain) return;
  reporter_.error(position, fmt::format("this expression chains more than {} operators; split it up", limits::chain));
  reporter_.stopIfFailed();
}

Expr* TreeBuilder::newExpr(const Expr& expr) {
  Expr* result = arena_.make(expr);
  for (const Expr* child : {expr.left, expr.right, expr.condition}) {
    if (child) result->height = std::max(result->height, child->height + 1);
  }
  for (const Expr* argument : expr.arguments) result->height = std::max(result->height, argument->height + 1);
  limitChain(result->position, result->height);
  return result;
}

Expr* TreeBuilder::expression(const Grammar::ExpressionContext& context) {
  Expr* result = assignment(*context.first);
  for (size_t index = 0; index < context.rest.size(); ++index) {
    result = newExpr({.kind = ExprKind::Comma,
                      .position = ours(context.commas[index]).position,
                      .left = result,
                      .right = assignment(*context.rest[index])});
  }
  return result;
}

Expr* TreeBuilder::assignment(const Grammar::AssignmentContext& context) {
  std::span<Grammar::OperationContext* const> rest = context.rest;
  return applyOperations(operand(*context.first), rest, 0, 0);
}

/// Precedence climbing: applies to `left` the operations at the front of `rest` that bind tightly enough.
Expr* TreeBuilder::applyOperations(Expr* left, std::span<Grammar::OperationContext* const>& rest, int leastPrecedence,
                                   unsigned depth) {
  while (!rest.empty()) {
    const Grammar::OperationContext& operation = *rest.front();
    Infix infix = infixOf(ours(operation.start));
    if (infix.precedence < leastPrecedence) break;
    limitChain(positionOf(operation), depth);
    rest = rest.subspan(1);
    Expr node{.kind = infix.kind, .op = infix.op, .position = positionOf(operation), .left = left};
    if (infix.kind == ExprKind::Conditional) {
      node.condition = left;
      node.left = operation.middle ? expression(*operation.middle) : nullptr;
    }
    int rightPrecedence = infix.precedence > conditionalPrecedence ? infix.precedence + 1 : infix.precedence;
    node.right = applyOperations(operand(*operation.right), rest, rightPrecedence, depth + 1);
    left = newExpr(node);
  }
  return left;
}

Expr* TreeBuilder::operand(const Grammar::OperandContext& context) {
  if (context.plain) return unary(*context.plain);
  if (context.grouped) return group(*context.grouped);
  if (context.literal) return compoundLiteral(positionOf(context), *context.type, *context.literal);
  Declaration* type = typeName(*context.type);
  return newExpr(
      {.kind = ExprKind::Cast, .position = positionOf(context), .left = operand(*context.inner), .typeName = type});
}

Expr* TreeBuilder::measurement(const Token& keyword, const Grammar::MeasuredContext& context) {
  Expr node{.kind = keyword.type == Grammar::Sizeof ? ExprKind::SizeOf : ExprKind::AlignOf,
            .position = keyword.position};
  if (context.plain) {
    node.left = unary(*context.plain);
  } else if (context.grouped) {
    node.left = group(*context.grouped);
  } else if (context.literal) {
    node.left = compoundLiteral(positionOf(context), *context.type, *context.literal);
  } else {
    node.typeName = typeName(*context.type);
  }
  if (node.left && keyword.text == "_Alignof") reporter_.pedantic(node.position, "in ISO C, _Alignof takes a type");
  return newExpr(node);
}

Expr* TreeBuilder::compoundLiteral(Position position, const Grammar::TypeNameContext& type,
                                   const Grammar::CompoundLiteralContext& context) {
  return postfixes(newExpr({.kind = ExprKind::CompoundLiteral,
                            .position = position,
                            .typeName = typeName(type),
                            .initializer = arena_.make(initializerList(*context.list))}),
                   context.postfixes);
}

Expr* TreeBuilder::group(const Grammar::GroupContext& context) {
  Expr* inner =
      context.value
          ? expression(*context.value)
          : newExpr({.kind = ExprKind::Statements, .position = positionOf(context), .body = block(*context.body)});
  inner->isParenthesized = true;
  return postfixes(inner, context.postfixes);
}

Expr* TreeBuilder::unary(const Grammar::UnaryContext& context) {
  const Token& first = ours(context.start);
  if (context.inner) return prefix(first, operand(*context.inner));
  if (context.subject) return measurement(first, *context.subject);
  return postfixes(primary(context), context.postfixes);
}

Expr* TreeBuilder::primary(const Grammar::UnaryContext& context) {
  const Token& first = ours(context.start);
  switch (first.type) {
    case Grammar::Identifier: return newExpr({.kind = ExprKind::Name, .position = first.position, .name = first.name});
    case Grammar::Number:
    case Grammar::Character: return number(first);
    case Grammar::String: return string(context.strings);
    case Grammar::AndAnd:
      return newExpr({.kind = ExprKind::LabelAddress, .position = first.position, .name = nameOf(context.label)});
    default: return typeOperator(*context.special);
  }
}

Expr* TreeBuilder::number(const Token& token) {
  bool isNumber = token.type == Grammar::Number;
  Number read = (isNumber ? readNumber : readCharacter)(token.text, token.position, unit_, reporter_);
  Expr node{.kind = isNumber ? ExprKind::Number : ExprKind::Character,
            .isConstant = true,
            .position = token.position,
            .type = read.type,
            .text = token.text};
  Expr* zero = read.isImaginary ? newExpr(node) : nullptr;
  node.bits = read.bits;
  if (!zero) return newExpr(node);
  return newExpr({.kind = ExprKind::MakeComplex, .position = token.position, .left = zero, .right = newExpr(node)});
}

Expr* TreeBuilder::typeOperator(const Grammar::TypeOperatorContext& context) {
  Expr node{.position = positionOf(context), .left = context.value ? assignment(*context.value) : nullptr};
  auto ofType = [&](const Grammar::TypeNameContext& type) {
    return newExpr({.kind = ExprKind::Association, .position = positionOf(type), .typeName = typeName(type)});
  };
  switch (context.start->getType()) {
    case Grammar::Offsetof: return offsetOf(context);
    case Grammar::VaArg:
      node.kind = ExprKind::VaArg;
      node.typeName = typeName(*context.type);
      break;
    case Grammar::Generic:
      node.kind = ExprKind::Generic;
      node.arguments = each(context.choices, &TreeBuilder::association);
      break;
    default:
      node.kind = ExprKind::TypesCompatible;
      node.arguments = arena_.copy(std::vector{ofType(*context.type), ofType(*context.other)});
      break;
  }
  return newExpr(node);
}

/// `offsetof(T, a.b[1])` is about `((T *)0)->a.b[1]`.
Expr* TreeBuilder::offsetOf(const Grammar::TypeOperatorContext& context) {
  Position at = ours(context.name).position;
  Declaration* type = typeName(*context.type);
  std::span<Derivation>& derivations = type->declarators.front().derivations;
  std::vector<Derivation> toPointer(derivations.begin(), derivations.end());
  toPointer.push_back({.kind = TypeKind::Pointer, .position = at});
  derivations = arena_.copy(toPointer);

  Expr* zero = newExpr({.isConstant = true, .position = at, .type = unit_.types.basic(TypeKind::Int)});
  Expr* pointer = newExpr({.kind = ExprKind::Cast, .position = at, .left = zero, .typeName = type});
  Expr* object = newExpr({.kind = ExprKind::Dereference, .position = at, .left = pointer});
  Expr* member = newExpr({.kind = ExprKind::Member, .position = at, .left = object, .name = nameOf(context.name)});
  return newExpr(
      {.kind = ExprKind::OffsetOf, .position = positionOf(context), .left = postfixes(member, context.postfixes)});
}

Expr* TreeBuilder::association(const Grammar::AssociationContext& context) {
  Declaration* type = context.type ? typeName(*context.type) : nullptr;
  return newExpr({.kind = ExprKind::Association,
                  .position = positionOf(context),
                  .left = assignment(*context.value),
                  .typeName = type});
}

Expr* TreeBuilder::postfixes(Expr* inner, const std::vector<Grammar::PostfixContext*>& contexts) {
  for (const Grammar::PostfixContext* context : contexts) inner = postfix(inner, *context);
  return inner;
}

Expr* TreeBuilder::prefix(const Token& token, Expr* inner) {
  auto make = [&](ExprKind kind, Operator op = Operator::None) {
    return newExpr({.kind = kind, .op = op, .position = token.position, .left = inner});
  };
  switch (token.type) {
    case Grammar::Plus: return make(ExprKind::Unary, Operator::Plus);
    case Grammar::Minus: return make(ExprKind::Unary, Operator::Negate);
    case Grammar::Not: return make(ExprKind::Unary, Operator::Not);
    case Grammar::Tilde: return make(ExprKind::Unary, Operator::Complement);
    case Grammar::Star: return make(ExprKind::Dereference);
    case Grammar::Ampersand: return make(ExprKind::AddressOf);
    case Grammar::Real: return make(ExprKind::RealPart);
    case Grammar::Imag: return make(ExprKind::ImaginaryPart);
    default: return make(ExprKind::PreIncrement, stepOf(token));
  }
}

Expr* TreeBuilder::postfix(Expr* inner, const Grammar::PostfixContext& context) {
  const Token& token = ours(context.start);
  Expr node{.position = token.position, .left = inner};
  if (context.index) {
    node.kind = ExprKind::Index;
    node.right = expression(*context.index);
  } else if (context.name) {
    node.kind = ExprKind::Member;
    node.name = ours(context.name).name;
    if (token.type == Grammar::Arrow) {
      node.left = prefix(Token(Grammar::Star, token.position, token.text, nullptr), inner);
      node.left->isArrow = true;
    }
  } else if (token.type == Grammar::Increment || token.type == Grammar::Decrement) {
    node.kind = ExprKind::PostIncrement;
    node.op = stepOf(token);
  } else {
    node.kind = ExprKind::Call;
    node.position = inner->position;
    node.arguments = each(context.arguments, &TreeBuilder::assignment);
  }
  return newExpr(node);
}

/// Neighbouring strings are one, of the kind that any prefix among them names.
Expr* TreeBuilder::string(const Tokens& pieces) {
  std::string_view prefix;
  for (const antlr4::Token* piece : pieces) {
    std::string_view own = prefixOf(ours(piece).text);
    if (own.empty()) continue;
    if (!prefix.empty() && own != prefix) {
      reporter_.error(ours(piece).position, "strings of two kinds cannot be joined");
    }
    prefix = own;
  }
  const Type* element = elementTypeOf(prefix, unit_.types);
  std::string bytes;
  for (const antlr4::Token* piece : pieces) {
    bytes += decodeQuoted(ours(piece).text, ours(piece).position, reporter_, element->size());
  }
  return newExpr({.kind = ExprKind::String,
                  .position = ours(pieces.front()).position,
                  .type = element,
                  .text = arena_.copy(bytes)});
}

std::string_view TreeBuilder::narrowString(const Tokens& pieces) {
  const Expr* joined = string(pieces);
  if (joined->type->size() > 1) reporter_.error(joined->position, "this cannot be a wide string");
  return joined->text;
}

}  // namespace frontend
