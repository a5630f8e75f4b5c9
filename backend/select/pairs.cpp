// On a target whose registers are too narrow for an f128, that lives in two general ones. It travels as two i64s.
#include "backend/select/selector.h"

namespace backend {

using ir::Op;

void Selector::addParts(std::vector<Part>& parts, const Value* value) const {
  parts.push_back({value});
  if (isPair(value->type)) parts.push_back({value, true});
}

ir::Signature Selector::inParts(const ir::Signature& signature) const {
  if (!isPair(ir::f128)) return signature;
  ir::Signature split{{}, {}, signature.isVariadic};
  for (ir::Type type : signature.results) {
    split.results.insert(split.results.end(), isPair(type) ? 2 : 1, isPair(type) ? ir::i64 : type);
  }
  for (const ir::Parameter& parameter : signature.parameters) {
    if (isPair(parameter.type)) split.parameters.push_back({ir::i64, ir::Passing::Value, 0, parameter.type.bytes()});
    split.parameters.push_back(isPair(parameter.type) ? ir::Parameter{ir::i64} : parameter);
  }
  return split;
}

Reg Selector::reg(Part part) {
  if (part.value->is(Op::WideConst) && isPair(part.value->type)) {
    ir::WideBits bits = part.value->wideBits();
    return constant(Shape(8), static_cast<int64_t>(part.isHigh ? bits.high : bits.low));
  }
  return part.isHigh ? selected_[part.value->id].high : reg(part.value);
}

void Selector::bind(Part part, Reg reg) {
  if (part.isHigh) {
    selected_[part.value->id].high = reg;
  } else {
    bind(*part.value, reg);
  }
}

void Selector::selectPairLoad(const Value& load) {
  Address address = addressOf(load.operand(0));
  address.facts.isVolatile = load.access.isVolatile;
  for (bool isHigh : {false, true}) {
    bind({&load, isHigh},
         builder.computeAs(classOf(ir::i64), op::Load, {legalised(address.plus(isHigh ? 8 : 0), op::Load, 8)}));
  }
}

void Selector::selectPairStore(const Value& store) {
  Address address = addressOf(store.operand(0));
  address.facts.isVolatile = store.access.isVolatile;
  address.facts.isReadOnly = false;
  for (bool isHigh : {false, true}) this->store(address.plus(isHigh ? 8 : 0), 8, reg({store.operand(1), isHigh}));
}

/// A Select, FNeg or FAbs. Binds the high half, and returns the low one.
Reg Selector::selectPairOperation(const Value& value) {
  if (value.is(Op::Select)) {
    Reg holds = setIf(setFlags(value.operand(0)));
    auto choose = [&](bool isHigh) {
      Reg ifTrue = reg({value.operand(1), isHigh});
      Reg ifFalse = reg({value.operand(2), isHigh});
      compare(4, holds, 0);
      return selectIf(Condition::Ne, 8, ifTrue, ifFalse);
    };
    bind({&value, true}, choose(true));
    return choose(false);
  }
  Reg high = reg({value.operand(0), true});
  bind({&value, true}, value.is(Op::FNeg) ? binary(op::Xor, 8, high, INT64_MIN) : binary(op::And, 8, high, INT64_MAX));
  return reg({value.operand(0), false});
}

}  // namespace backend
