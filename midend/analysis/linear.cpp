#include "midend/analysis/linear.h"

#include <algorithm>

#include "midend/ir/evaluate.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxSteps = 24;

}  // namespace

int64_t constantDivisorOf(const Value* value) {
  if ((!value->is(Op::SDiv) && !value->is(Op::AShr)) || !value->operand(1)->isConstant()) return 0;
  int64_t amount = value->operand(1)->bits();
  if (amount < 0) return 0;
  if (value->is(Op::SDiv)) return amount;
  return amount + 1 < value->type.bits() ? int64_t{1} << amount : 0;
}

std::optional<Scaled> asScaled(const Value* value) {
  if ((!value->is(Op::Mul) && !value->is(Op::Shl)) || !value->operand(1)->isConstant()) return std::nullopt;
  int64_t amount = value->operand(1)->bits();
  if (value->is(Op::Mul)) return Scaled{value->operand(0), amount};
  if (amount < 0 || amount >= value->type.bits()) return std::nullopt;
  return Scaled{value->operand(0), wrapTo(value->type, static_cast<int64_t>(uint64_t{1} << amount))};
}

std::pair<Value*, Value*> withoutCommonTerms(Value* first, Value* second) {
  Linear difference = Linear::of(first);
  bool isPair = first->type == second->type && difference.add(Linear::of(second), -1) && difference.constant() == 0 &&
                difference.terms().size() == 2;
  if (!isPair) return {first, second};
  Linear::Term plus = difference.terms()[0];
  Linear::Term minus = difference.terms()[1];
  if (plus.factor != 1) std::swap(plus, minus);
  return plus.factor == 1 && minus.factor == -1 ? std::pair(plus.value, minus.value) : std::pair(first, second);
}

Linear::Linear(Type type, int64_t constant) : type_(type), constant_(wrapTo(type, constant)) {}

Linear Linear::of(Value* value, Type type) {
  Linear sum(type);
  unsigned stepsLeft = maxSteps;
  if (sum.expand(value, 1, stepsLeft)) return sum;
  Linear whole(type);
  whole.terms_[whole.count_++] = {value, 1};
  return whole;
}

bool Linear::expand(Value* value, int64_t factor, unsigned& stepsLeft) {
  if (value->isConstant()) {
    addConstant(value->bits(), factor);
    return true;
  }
  if (stepsLeft == 0) return addTerm(value, factor);
  if (value->is(Op::Add) || value->is(Op::Sub)) {
    --stepsLeft;
    return expand(value->operand(1), value->is(Op::Add) ? factor : wrappingNegate(factor), stepsLeft) &&
           expand(value->operand(0), factor, stepsLeft);
  }
  if (std::optional<Scaled> scaled = asScaled(value)) {
    return expand(scaled->operand, wrappingMultiply(factor, scaled->factor), --stepsLeft);
  }
  if (isExtension(value->op) && value->operand(0)->type == type_) {
    return expand(value->operand(0), factor, --stepsLeft);
  }
  return addTerm(value, factor);
}

int64_t Linear::factorOf(const Value* value) const {
  auto found = std::ranges::find(terms(), value, &Term::value);
  return found == terms().end() ? 0 : found->factor;
}

bool Linear::hasSameTerms(const Linear& other) const {
  return type_ == other.type_ && std::ranges::equal(terms(), other.terms());
}

void Linear::addConstant(int64_t amount, int64_t factor) {
  constant_ = wrapTo(type_, wrappingAdd(constant_, wrappingMultiply(amount, factor)));
}

bool Linear::addTerm(Value* value, int64_t factor) {
  factor = wrapTo(type_, wrappingAdd(factorOf(value), factor));
  remove(value);
  if (factor == 0) return true;
  if (count_ == maxTerms) return false;
  unsigned position = count_++;
  for (; position > 0 && terms_[position - 1].value->id > value->id; --position) {
    terms_[position] = terms_[position - 1];
  }
  terms_[position] = {value, factor};
  return true;
}

bool Linear::add(const Linear& other, int64_t factor) {
  addConstant(other.constant_, factor);
  return std::ranges::all_of(
      other.terms(), [&](const Term& term) { return addTerm(term.value, wrappingMultiply(term.factor, factor)); });
}

void Linear::remove(const Value* value) {
  Term* end =
      std::remove_if(terms_.data(), terms_.data() + count_, [&](const Term& term) { return term.value == value; });
  count_ = static_cast<uint8_t>(end - terms_.data());
}

}  // namespace midend
