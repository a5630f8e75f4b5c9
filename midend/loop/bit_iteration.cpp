#include "midend/loop/bit_iteration.h"

#include "midend/ir/evaluate.h"
#include "midend/utils/folding.h"

namespace midend {
namespace {

using namespace ir;

std::optional<Linear> combine(Op op, Linear left, const Linear& right) {
  if (op == Op::Add || op == Op::Sub) {
    return left.add(right, op == Op::Add ? 1 : -1) ? std::optional(left) : std::nullopt;
  }
  if (op == Op::Mul && left.isConstant() && !right.isConstant()) return combine(op, right, left);
  std::optional<int64_t> factor;
  if (right.isConstant() && (op == Op::Mul || op == Op::Shl)) {
    factor = evaluateBinary(op, left.type(), 1, right.constant());
  }
  Linear product(left.type());
  return factor && product.add(left, *factor) ? std::optional(product) : std::nullopt;
}

}  // namespace

bool isHalving(const Value* instruction) {
  if (instruction->is(Op::SDiv) || instruction->is(Op::UDiv)) return instruction->operand(1)->isConstant(2);
  return (instruction->is(Op::AShr) || instruction->is(Op::LShr)) && instruction->operand(1)->isConstant(1);
}

BitIteration::BitIteration(const Loop& loop, std::span<Value* const> halved, std::span<const LowBit> states,
                           const CountedLoop* counted)
    : loop_(loop) {
  for (size_t i = 0; i < halved.size(); ++i) states_[halved[i]] = states[i];
  for (Value* phi : loop.header->phis()) {
    bool isHalved = states_.contains(phi);
    Linear sum(phi->type, isHalved && states_[phi] == LowBit::Set ? 1 : 0);
    if (sum.addTerm(phi, isHalved ? 2 : 1)) values_.emplace(phi, sum);
  }
  outcome_ = run(counted);
}

BitIteration::Outcome BitIteration::run(const CountedLoop* counted) {
  for (const Block* block = loop_.header;;) {
    for (const Value* instruction : LinkedRange(block->firstNonPhi(), block->terminator())) {
      if (std::optional<Linear> value = evaluate(instruction)) values_.emplace(instruction, *value);
    }
    const Value* terminator = block->terminator();
    const Block* next = counted && block == loop_.header ? counted->body : terminator->successor(0);
    if (!terminator->is(Op::Jump) && !(counted && block == loop_.header)) {
      std::optional<Linear> condition = valueOf(terminator->operand(0));
      if (!condition || !condition->isConstant()) return Outcome::Unknown;
      next = takenSuccessor(terminator, block->function.constant(condition->type(), condition->constant()));
    }
    if (!loop_.contains(next)) return Outcome::Leaves;
    if (next == loop_.header) return Outcome::Repeats;
    for (const Value* phi : next->phis()) {
      if (std::optional<Linear> value = valueOf(phi->incomingFrom(block))) values_.emplace(phi, *value);
    }
    block = next;
  }
}

std::optional<Linear> BitIteration::valueOf(const Value* value) const {
  if (value->isConstant() && value->type.isScalarInteger()) return Linear(value->type, value->bits());
  auto known = values_.find(value);
  return known == values_.end() ? std::nullopt : std::optional(known->second);
}

/// For a halved phi and a constant.
std::optional<Linear> BitIteration::evaluateOnHalved(const Value* instruction, int64_t constant) const {
  Value* phi = instruction->operand(0);
  LowBit state = states_.at(phi);
  if (isHalving(instruction)) return Linear::of(phi);
  bool takesLowBit =
      isRemainder(instruction->op) ? constant == 2 : instruction->is(Op::And) && (constant & signedMax(phi->type)) == 1;
  if (takesLowBit) return Linear(phi->type, state == LowBit::Set ? 1 : 0);
  if (!instruction->is(Op::ICmp)) return std::nullopt;
  auto holdsFor = [&](int64_t value) { return evaluateCompare(instruction->predicate, phi->type, value, constant); };
  if (state == LowBit::AllZero) return Linear(i1, holdsFor(0) ? 1 : 0);
  bool isSameForAll =
      isEquality(instruction->predicate) ? constant <= 0 : holdsFor(1) == holdsFor(signedMax(phi->type));
  return isSameForAll ? std::optional(Linear(i1, holdsFor(1) ? 1 : 0)) : std::nullopt;
}

std::optional<Linear> BitIteration::evaluate(const Value* instruction) const {
  std::optional<Linear> left = valueOf(instruction->operand(0));
  if (!left || !instruction->type.isScalarInteger()) return std::nullopt;
  if (instruction->is(Op::Select)) {
    return left->isConstant() ? valueOf(instruction->operand(left->isZero() ? 2 : 1)) : std::nullopt;
  }
  std::optional<Linear> right = valueOf(instruction->operand(instruction->operandCount() - 1));
  if (!right || !isFoldable(instruction->op)) return std::nullopt;
  if (left->isConstant() && right->isConstant()) {
    Function& function = instruction->block->function;
    const Value* folded = foldConstants(instruction, function.constant(left->type(), left->constant()),
                                        function.constant(right->type(), right->constant()));
    return folded ? valueOf(folded) : std::nullopt;
  }
  bool isOnHalved = states_.contains(instruction->operand(0)) && right->isConstant();
  std::optional<Linear> special = isOnHalved ? evaluateOnHalved(instruction, right->constant()) : std::nullopt;
  return special ? special : combine(instruction->op, *left, *right);
}

}  // namespace midend
