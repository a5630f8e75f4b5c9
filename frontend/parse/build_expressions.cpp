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
    if (operation.middle) {
      node.condition = left;
      node.left = expression(*operation.middle);
    }
    int rightPrecedence = infix.precedence > conditionalPrecedence ? infix.precedence + 1 : infix.precedence;
    node.right = applyOperations(operand(*operation.right), rest, rightPrecedence, depth + 1);
    left = newExpr(node);
  }
  return left;
}

Expr* TreeBuilder::operand(const Grammar::OperandContext& context) {
  const Token& first = ours(context.start);
  if (context.inner && !context.type) return prefix(first, operand(*context.inner));
  Expr* result = primary(context);
  for (const Grammar::PostfixContext* next : context.postfixes) result = postfix(result, *next);
  return first.type == Grammar::SizeofType && context.list ? prefix(first, result) : result;
}

Expr* TreeBuilder::primary(const Grammar::OperandContext& context) {
  if (context.nested) {
    Expr* nested = expression(*context.nested);
    nested->isParenthesized = true;
    return nested;
  }
  const Token& first = ours(context.start);
  Expr node{.position = first.position, .typeName = context.type ? typeName(*context.type) : nullptr};
  if (context.list) {
    node.kind = ExprKind::CompoundLiteral;
    node.initializer = arena_.make(initializer(nullptr, context.list));
    return newExpr(node);
  }
  switch (first.type) {
    case Grammar::Number:
    case Grammar::Character: {
      node.kind = first.type == Grammar::Number ? ExprKind::Number : ExprKind::Character;
      Number number = first.type == Grammar::Number ? readNumber(first.text, first.position, dialect_, reporter_)
                                                    : readCharacter(first.text, first.position, reporter_);
      node.type = types_.basic(number.type);
      node.bits = number.bits;
      node.isConstant = true;
      break;
    }
    case Grammar::String:
      node.kind = ExprKind::String;
      node.text = joinStrings(context.strings);
      break;
    case Grammar::TypeParen:
      node.kind = ExprKind::Cast;
      node.left = operand(*context.inner);
      break;
    case Grammar::VaArg:
      node.kind = ExprKind::VaArg;
      node.left = assignment(*context.arguments);
      break;
    case Grammar::SizeofType: node.kind = ExprKind::SizeOf; break;
    case Grammar::Alignof: node.kind = ExprKind::AlignOf; break;
    default:
      node.kind = ExprKind::Name;
      node.name = first.name;
      break;
  }
  return newExpr(node);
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
    case Grammar::Increment:
    case Grammar::Decrement: return make(ExprKind::PreIncrement, stepOf(token));
    default: return make(ExprKind::SizeOf);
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

std::string_view TreeBuilder::joinStrings(const std::vector<antlr4::Token*>& strings) {
  std::string bytes;
  for (const antlr4::Token* string : strings) {
    bytes += decodeQuoted(ours(string).text, ours(string).position, reporter_);
  }
  return arena_.copy(bytes);
}

}  // namespace frontend
