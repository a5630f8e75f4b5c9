// --checked. Each check is an ordinary comparison and a branch that almost never goes to a call that reports the
// fault, so the optimiser removes the checks that it can prove like any other dead branch.

#include <fmt/core.h>

#include "frontend/constants/constants.h"
#include "frontend/irgen/function_generator.h"
#include "frontend/irgen/pairs.h"

namespace frontend {
namespace {

using ir::Op;

std::string withPercentsDoubled(std::string_view text) {
  std::string doubled;
  for (char byte : text) doubled.append(byte == '%' ? 2 : 1, byte);
  return doubled;
}

}  // namespace

/// `message` is a printf format for `values`, which are widened to long or double.
void FunctionGenerator::require(ir::Value* holds, Position position, const std::string& message,
                                std::vector<ir::Value*> values) {
  ir::Block* fine = function_.createBlock();
  ir::Block* fault = function_.createBlock();
  builder_.branch(holds, fine, fault, ir::Hint::Likely);
  builder_.moveToEnd(fault);

  constexpr std::string_view label = ": error: ";
  support::Diagnostics page;
  page.report(support::Severity::Error, owner_.map.place(position), "");
  std::string format = withPercentsDoubled(page.takeText());
  format.insert(format.find(label) + label.size(), message);

  ir::Signature signature{{}, {{ir::ptr}}, true};
  for (ir::Value*& shown : values) {
    if (shown->type == ir::f32) shown = builder_.convert(Op::FpExt, shown, ir::f64);
    if (shown->type.isWideFloat()) shown = builder_.convert(Op::FpTrunc, shown, ir::f64);
    if (shown->type.isInteger()) shown = builder_.resize(shown, ir::i64, true);
    signature.parameters.push_back({shown->type});
  }
  values.insert(values.begin(), function_.addressOf(owner_.stringConstant(format)));
  builder_.call(function_.addressOf(owner_.faultReporter()), owner_.module().keep(signature), values);
  builder_.unreachable();
  builder_.moveToEnd(fine);
}

void FunctionGenerator::checkOperands(const Expr& expr, Operand left, Operand right) {
  const Type* type = left.type->unqualified;
  auto compare = [&](Operand operand, Operator op, Bits with) {
    return compareScalars(emit_, op, operand, {emit_.constantOf(operand.type, with), operand.type});
  };
  if (isShift(expr.op)) {
    Operand count{right.value, owner_.types().integer(right.type->size(), false)};
    require(compare(count, Operator::Less, 8 * type->size()), expr.position,
            fmt::format("cannot shift '{}' by %ld bits", spell(type)), {asIndex(right)});
  }
  if (expr.op != Operator::Divide && expr.op != Operator::Remainder) return;
  if (expr.right->isConstant && expr.right->bits > 0) return;
  require(compare(right, Operator::NotEqual, 0), expr.position, "division by zero");
  if (!type->isSigned()) return;
  Bits least = wrapTo(type, static_cast<Bits>(UnsignedBits{1} << (8 * type->size() - 1)));
  ir::Value* isAboveLeast = compare(left, Operator::NotEqual, least);
  ir::Value* fits = builder_.binary(Op::Or, compare(right, Operator::NotEqual, -1), isAboveLeast);
  require(fits, expr.position, fmt::format("{} divided by -1 does not fit '{}'", least, spell(type)));
}

void FunctionGenerator::checkConversion(Operand real, const Type* to, Position position) {
  const Type* type = real.type;
  const Type* wide = owner_.types().basic(TypeKind::UnsignedInt128);
  auto number = [&](UnsignedBits value) { return convertConstant(static_cast<Bits>(value), wide, type).value(); };
  auto apply = [&](Operator op, Bits left, Bits right) { return evaluateBinary(op, type, left, right).value(); };
  Bits half = number(UnsignedBits{1} << (8 * to->size() - 1));
  Bits end = to->isSigned() ? half : apply(Operator::Add, half, half);
  Bits least = to->isSigned() ? apply(Operator::Subtract, 0, half) : 0;
  // Fractions down to least - 1 round up to the least, if the floating type has any there.
  Bits below = apply(Operator::Subtract, least, number(1));
  ir::Value* isAbove = builder_.compare(below != least ? ir::Predicate::Gt : ir::Predicate::Ge, real.value,
                                        emit_.constantOf(type, below));
  ir::Value* isBelow = builder_.compare(ir::Predicate::Lt, real.value, emit_.constantOf(type, end));
  require(builder_.binary(Op::And, isAbove, isBelow), position,
          fmt::format("%g does not fit '{}'", spell(to->unqualified)), {real.value});
}

}  // namespace frontend
