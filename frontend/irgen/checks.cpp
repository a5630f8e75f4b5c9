// --checked. Each check is an ordinary comparison and a branch that almost never goes to a call that reports the
// fault, so the optimiser removes the checks that it can prove like any other dead branch.

#include <fmt/core.h>

#include <cmath>

#include "frontend/irgen/function_generator.h"
#include "midend/ir/evaluate.h"

namespace frontend {
namespace {

using ir::Op;
using ir::Predicate;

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
    if (shown->type.isInteger()) shown = builder_.resize(shown, ir::i64, true);
    signature.parameters.push_back({shown->type});
  }
  values.insert(values.begin(), function_.addressOf(owner_.stringConstant(format)));
  builder_.call(function_.addressOf(owner_.faultReporter()), owner_.module().keep(signature), values);
  builder_.unreachable();
  builder_.moveToEnd(fine);
}

void FunctionGenerator::checkOperands(const Expr& expr, const Type* type, ir::Value* left, ir::Value* right) {
  auto differs = [&](ir::Value* operand, int64_t from) {
    return builder_.compare(Predicate::Ne, operand, constant(operand->type, from));
  };
  if (isShift(expr.op)) {
    require(builder_.compare(Predicate::ULt, right, constant(right->type, left->type.bits())), expr.position,
            fmt::format("cannot shift '{}' by %ld bits", spell(type)), {right});
  }
  if (expr.op != Operator::Divide && expr.op != Operator::Remainder) return;
  if (right->isConstant() && right->bits() > 0) return;
  require(differs(right, 0), expr.position, "division by zero");
  if (!type->isSigned()) return;
  ir::Value* isAboveLeast = differs(left, ir::signedMin(left->type));
  ir::Value* fits = builder_.binary(Op::Or, differs(right, -1), isAboveLeast);
  require(fits, expr.position, fmt::format("%ld divided by -1 does not fit '{}'", spell(type)), {left});
}

void FunctionGenerator::checkConversion(ir::Value* real, const Type* to, Position position) {
  double end = std::ldexp(1, static_cast<int>(8 * to->size()) - to->isSigned());
  double least = to->isSigned() ? -end : 0;
  // Fractions down to least - 1 round up to the least, if the floating type has any there.
  ir::Value* below = function_.floatConstant(real->type, least - 1);
  bool hasFractions = below != function_.floatConstant(real->type, least);
  ir::Value* isAbove = builder_.compare(hasFractions ? Predicate::Gt : Predicate::Ge, real, below);
  ir::Value* isBelow = builder_.compare(Predicate::Lt, real, function_.floatConstant(real->type, end));
  require(builder_.binary(Op::And, isAbove, isBelow), position,
          fmt::format("%g does not fit '{}'", spell(to->unqualified)), {real});
}

}  // namespace frontend
