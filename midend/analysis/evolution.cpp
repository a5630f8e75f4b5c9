#include "midend/analysis/evolution.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxDepth = 8;

}  // namespace

bool Evolution::isUnchanging(const Value* value) const {
  return !loop_.defines(value) || (isUniform_ && value->id < isUniform_->size() && (*isUniform_)[value->id]);
}

std::optional<Linear> Evolution::stepOf(Value* value, unsigned depth) const {
  if (isUnchanging(value)) return Linear(value->type);
  if (depth == maxDepth) return std::nullopt;
  if (value->is(Op::Phi)) {
    std::optional<Induction> induction = asInduction(value, loop_);
    return induction ? std::optional(induction->step) : std::nullopt;
  }
  if (isExtension(value->op)) return stepOfExtension(value);
  if (value->is(Op::Mul) && !value->operand(1)->isConstant()) return stepOfProduct(value, depth);

  std::optional<Scaled> scaled = asScaled(value);
  if (!scaled && !value->is(Op::Add) && !value->is(Op::Sub)) return std::nullopt;
  Linear step(value->type);
  std::optional<Linear> left = stepOf(value->operand(0), depth + 1);
  if (!left || !step.add(*left, scaled ? scaled->factor : 1)) return std::nullopt;
  if (scaled) return step;
  std::optional<Linear> right = stepOf(value->operand(1), depth + 1);
  if (!right || !step.add(*right, value->is(Op::Add) ? 1 : -1)) return std::nullopt;
  return step;
}

std::optional<Linear> Evolution::stepOfProduct(Value* product, unsigned depth) const {
  unsigned fixed = loop_.defines(product->operand(0)) ? 1 : 0;
  if (loop_.defines(product->operand(fixed))) return std::nullopt;
  std::optional<Linear> moving = stepOf(product->operand(1 - fixed), depth + 1);
  Linear step(product->type);
  if (!moving || !moving->isConstant() || !step.addTerm(product->operand(fixed), moving->constant())) {
    return std::nullopt;
  }
  return step;
}

/// Only the loop's own counter is known not to wrap under an extension.
std::optional<Linear> Evolution::stepOfExtension(Value* extension) const {
  if (!extension->operand(0)->is(Op::Phi)) return std::nullopt;
  std::optional<CountedLoop> counted = asCounted(*loop_.forest->loopOf(loop_.header));
  if (!counted || counted->counter != extension->operand(0) || !counted->cannotWrap(nullptr) ||
      isUnsigned(counted->predicate) != extension->is(Op::ZExt)) {
    return std::nullopt;
  }
  return Linear(extension->type, counted->step);
}

std::optional<Linear> Evolution::byteStepOf(Value* pointer, unsigned depth) const {
  if (isUnchanging(pointer)) return Linear(i64);
  if (pointer->is(Op::Phi)) return stepOf(pointer, depth);
  if (!pointer->is(Op::Address) || depth == maxDepth) return std::nullopt;
  std::optional<Linear> step = byteStepOf(pointer->operand(0), depth + 1);
  for (unsigned i = 0; step && i < pointer->indexCount(); ++i) {
    std::optional<Linear> indexStep = stepOf(pointer->index(i), depth + 1);
    if (!indexStep) return std::nullopt;
    // The sign extension of a sum is not the sum of sign extensions.
    bool isOneValue = indexStep->terms().size() == 1 && indexStep->terms()[0].factor == 1 && indexStep->constant() == 0;
    bool isSmall = indexStep->isConstant() && magnitude(indexStep->constant()) < maxSubscriptStep;
    if (indexStep->type() == i32 && !isOneValue && !isSmall) return std::nullopt;
    if (!step->add(*indexStep, pointer->dimension(i).stride)) return std::nullopt;
  }
  return step;
}

}  // namespace midend
