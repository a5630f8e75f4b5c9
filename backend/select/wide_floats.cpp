// Selects f80 and f128. Both live in vector registers, so loads, stores, phis and spills need nothing special;
// but see pairs.cpp. Arithmetic on f128 calls libgcc, and that on f80 is left to the target.
#include <fmt/core.h>

#include <bit>

#include "backend/select/selector.h"
#include "support/errors.h"

namespace backend {
namespace {

using ir::Op;

constexpr unsigned wideBytes = 16;

/// libgcc's name for a type.
std::string_view modeOf(ir::Type type) {
  switch (type.element) {
    case ir::Scalar::I32: return "si";
    case ir::Scalar::I64: return "di";
    case ir::Scalar::F32: return "sf";
    case ir::Scalar::F64: return "df";
    case ir::Scalar::F80: return "xf";
    default: return "tf";
  }
}

std::string helperFor(const ir::Value& value) {
  std::string modes = std::string(modeOf(value.operand(0)->type)).append(modeOf(value.type));
  switch (value.op) {
    case Op::FAdd: return "__addtf3";
    case Op::FSub: return "__subtf3";
    case Op::FMul: return "__multf3";
    case Op::FDiv: return "__divtf3";
    case Op::FpExt: return "__extend" + modes + '2';
    case Op::FpTrunc: return "__trunc" + modes + '2';
    case Op::SiToFp: return "__float" + modes;
    case Op::UiToFp: return "__floatun" + modes;
    case Op::FpToSi: return "__fix" + modes;
    case Op::FpToUi: return "__fixuns" + modes;
    default: support::internalError("cannot select " + std::string(nameOf(value.op)));
  }
}

[[noreturn]] void failWithoutX87(const Target& target) {
  support::internalError(fmt::format("{} has no f80", target.name));
}

}  // namespace

Reg Selector::selectX87(const Value& /*value*/) {
  failWithoutX87(target);
}
Condition Selector::compareX87(const Value& /*compare*/) {
  failWithoutX87(target);
}
void Selector::pushX87(const Value* /*value*/) {
  failWithoutX87(target);
}
Reg Selector::popX87(ir::Type /*type*/) {
  failWithoutX87(target);
}

std::string Selector::bytesOf(ir::WideBits bits) {
  auto bytes = std::bit_cast<std::array<char, wideBytes>>(bits);
  return {bytes.begin(), bytes.end()};
}

bool Selector::involvesWideFloat(const Value& value) {
  return value.type.isWideFloat() || value.operand(0)->type.isWideFloat();
}

Reg Selector::selectWideFloat(const Value& value) {
  bool onlyMovesBits = value.is(Op::Select) || value.is(Op::FNeg) || value.is(Op::FAbs);
  if (onlyMovesBits && isPair(value.type)) return selectPairOperation(value);
  if (value.is(Op::Select)) return selectWideChoice(value);
  if (value.type != ir::f128 && value.operand(0)->type != ir::f128) return selectX87(value);
  if (onlyMovesBits) return changeQuadSign(value);
  return callLibrary(helperFor(value), value, value.type);
}

/// Both values go into a slot, and the condition is the index of one.
Reg Selector::selectWideChoice(const Value& select) {
  Address both = scratchSlot(uint64_t{2} * wideBytes);
  store(both, wideBytes, reg(select.operand(2)));
  store(both.plus(wideBytes), wideBytes, reg(select.operand(1)));
  Reg offset = binary(op::Shl, 8, builder.compute(op::Zext32, 8, {setIf(setFlags(select.operand(0)))}), 4);
  Address chosen = Address::at(builder.compute(op::Add, 8, {addressInRegister(both), offset}));
  chosen.facts = both.facts;
  return builder.computeAs(classOf(select.type), op::Load, {chosen});
}

Reg Selector::changeQuadSign(const Value& value) {
  Address whole = scratchSlot(wideBytes);
  store(whole, wideBytes, reg(value.operand(0)));
  Reg upper = builder.computeAs(classOf(ir::i64), op::Load, {whole.plus(8)});
  store(whole.plus(8), 8,
        value.is(Op::FNeg) ? binary(op::Xor, 8, upper, INT64_MIN) : binary(op::And, 8, upper, INT64_MAX));
  return builder.computeAs(classOf(value.type), op::Load, {whole});
}

/// Each helper gives an integer that stands to zero as its operands do to each other, and that fails the test for NaN.
Condition Selector::compareWideFloats(const Value& compare) {
  if (compare.operand(0)->type == ir::f80) return compareX87(compare);
  // In the order of ir::Predicate.
  constexpr std::array<Condition, 6> conditions = {Condition::Eq, Condition::Ne, Condition::Lt,
                                                   Condition::Le, Condition::Gt, Condition::Ge};
  this->compare(4, callLibrary(fmt::format("__{}tf2", nameOf(compare.predicate)), compare, ir::i32), 0);
  return conditions[static_cast<size_t>(compare.predicate)];
}

}  // namespace backend
