#include "midend/ir/abi.h"

#include <fmt/core.h>

#include <charconv>

#include "midend/ir/builder.h"

namespace ir {

std::vector<Piece> Aggregate::words() const {
  std::vector<Piece> pieces;
  for (uint32_t offset = 0; offset < size; offset += 8) {
    pieces.push_back({offset, std::min<uint32_t>(8, size - offset), false});
  }
  return pieces;
}

AggregatePassing Abi::passScalar(Type type, bool /*isUnnamed*/, RegistersUsed& used) const {
  if (type != f80) ++(type.isFloat() ? used.floating : used.integer);
  return {};
}

std::optional<AsmChoices> Abi::asmConstraint(std::string_view constraint, std::optional<int64_t> constant) const {
  AsmChoices choices;
  for (size_t at = 0; at < constraint.size();) {
    auto isOneOf = [&](std::string_view letters) { return letters.find(constraint[at]) != std::string_view::npos; };
    if (isOneOf("rpgX")) choices.registers = AsmChoices::anyGeneral;
    if (isOneOf("moVgX")) choices.memory = true;
    if (isOneOf("ingX") && constant) choices.integer = true;
    if (isOneOf("isX")) choices.symbol = true;
    bool isCommon = isOneOf("rpmoVinsgXEF<>=+&%,*?! 0123456789");
    size_t length = isCommon ? 1 : addAsmLetter(constraint.substr(at), constant, choices);
    if (length == 0) return std::nullopt;
    at += length;
  }
  return choices;
}

std::string Abi::asmTemplateError(std::string_view text, unsigned operandCount) const {
  constexpr size_t none = std::string_view::npos;
  for (size_t at = text.find('%'); at != none; at = text.find('%', at + 1)) {
    if (++at == text.size()) return "the template ends with '%'";
    if (std::string_view("%={|}").find(text[at]) != none) continue;
    char first = text[at];
    if (asmModifiers().find(first) != none) ++at;
    unsigned number = 0;
    if (std::from_chars(text.data() + at, text.data() + text.size(), number).ec != std::errc()) {
      return fmt::format("'%{}' names no operand here; write '%%' for a percent sign", first);
    }
    if (number >= operandCount) return fmt::format("there is no operand {}", number);
  }
  return {};
}

Value* takeFromStack(Builder& builder, Value* cursor, uint64_t size, uint32_t alignment) {
  Value* argument = builder.load(ptr, cursor);
  if (alignment > 8) {
    Value* negated = builder.binary(Op::Sub, builder.constant(i64, 0), builder.convert(Op::PtrToInt, argument, i64));
    argument = builder.address(argument, builder.binaryWith(Op::And, negated, alignment - 1), 1);
  }
  builder.store(cursor, builder.offset(argument, static_cast<int64_t>((size + 7) / 8 * 8)));
  return argument;
}

Value* takeFromRegistersOrStack(Builder& builder, Value* fits, const std::function<Value*()>& fromRegisters,
                                const std::function<Value*()>& fromStack) {
  Function& function = builder.function();
  Block* inRegisters = function.createBlock();
  Block* onStack = function.createBlock();
  Block* after = function.createBlock();
  builder.branch(fits, inRegisters, onStack);
  builder.moveToEnd(after);
  Value* address = builder.phi(ptr);
  for (Block* block : {inRegisters, onStack}) {
    builder.moveToEnd(block);
    address->addIncoming(block == inRegisters ? fromRegisters() : fromStack(), block);
    builder.jump(after);
  }
  builder.moveToEnd(after);
  return address;
}

}  // namespace ir
