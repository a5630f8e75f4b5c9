#include "backend/x86_64/aggregate_abi.h"

#include <algorithm>
#include <array>
#include <bit>

#include "backend/x86_64/inline_asm.h"
#include "midend/ir/abi.h"
#include "midend/ir/builder.h"

namespace backend::x86_64 {
namespace {

using ir::AggregatePassing;
using ir::Piece;
using ir::Value;

/// A bank of argument registers, and where a va_list keeps its copies of them.
struct Bank {
  bool isFloat;
  unsigned registers;
  int64_t cursorField;  ///< Holds the offset in the save area of the next unread register.
  int64_t savedStart;
  int64_t savedStride;
};
constexpr std::array<Bank, 2> banks = {{{false, 6, 0, 0, 8}, {true, 8, 4, 48, 16}}};
constexpr int64_t stackCursorField = 8;
constexpr int64_t saveAreaField = 16;

/// What 8 bytes of an aggregate hold. The upper half of a 16-byte float has a class of its own.
enum class Class : uint8_t { Padding, Integer, Float, FloatUpper, X87, X87Upper, Memory };

Class merged(Class a, Class b) {
  auto either = [&](Class wanted) { return a == wanted || b == wanted; };
  if (a == b || a == Class::Padding) return b;
  if (either(Class::Memory)) return Class::Memory;
  if (either(Class::Integer)) return Class::Integer;
  return either(Class::X87) || either(Class::X87Upper) ? Class::Memory : Class::Float;
}

Class classOf(const Piece& member, uint32_t word) {
  if (!member.mayBeMisaligned && member.offset % std::bit_ceil(member.size) != 0) return Class::Memory;
  if (!member.isFloat) return Class::Integer;
  bool isUpper = member.size == 16 && word == 1;
  if (member.isX87) return isUpper ? Class::X87Upper : Class::X87;
  return isUpper ? Class::FloatUpper : Class::Float;
}

/// Each 8 bytes of a small aggregate take a register: a floating one if they hold nothing else.
/// None means that it goes in memory.
std::optional<std::vector<Piece>> classify(const ir::Aggregate& aggregate) {
  if (aggregate.size > 16) return std::nullopt;
  std::array<Class, 2> classes{};
  for (const Piece& member : aggregate.members) {
    for (uint32_t word = member.offset / 8; 8 * word < member.offset + member.size; ++word) {
      classes[word] = merged(classes[word], classOf(member, word));
    }
  }
  if (classes == std::array{Class::X87, Class::X87Upper}) return {{{0, 16, true, true}}};
  if (classes == std::array{Class::Float, Class::FloatUpper}) return {{{0, 16, true}}};
  std::vector<Piece> pieces;
  for (Piece word : aggregate.words()) {
    Class wordClass = classes[word.offset / 8];
    if (wordClass >= Class::X87) return std::nullopt;
    word.isFloat = wordClass != Class::Integer;
    if (wordClass != Class::Padding) pieces.push_back(word);
  }
  return pieces;
}

/// x87 registers carry results, but no arguments.
std::optional<std::vector<Piece>> classifyArgument(const ir::Aggregate& argument) {
  std::optional<std::vector<Piece>> pieces = classify(argument);
  return pieces && std::ranges::any_of(*pieces, &Piece::isX87) ? std::nullopt : pieces;
}

unsigned countIn(const Bank& bank, const std::vector<Piece>& pieces) {
  return std::ranges::count(pieces, bank.isFloat, &Piece::isFloat);
}

Value* takeFromRegisters(ir::Builder& builder, Value* list, const std::vector<Piece>& pieces, uint64_t size) {
  Value* saveArea = builder.load(ir::ptr, builder.offset(list, saveAreaField));
  auto take = [&](const Piece& piece) {
    const Bank& bank = banks[piece.isFloat];
    Value* cursor = builder.offset(list, bank.cursorField);
    Value* offset = builder.load(ir::i32, cursor);
    builder.store(cursor, builder.binaryWith(ir::Op::Add, offset, bank.savedStride));
    return builder.address(saveArea, offset, 1);
  };
  if (pieces.size() == 1 && pieces.front().size == size) return take(pieces.front());
  Value* joined = builder.function().createSlot(16, 16);
  for (const Piece& piece : pieces) {
    Value* word = builder.load(ir::i64, take(piece));
    builder.store(builder.offset(joined, piece.offset), word);
  }
  return joined;
}

class SystemV final : public ir::Abi {
 public:
  AggregatePassing passResult(const ir::Aggregate& result, ir::RegistersUsed& used) const override {
    if (result.isComplex && result.members.front().isX87) return {AggregatePassing::Kind::Pieces, result.members};
    if (std::optional<std::vector<Piece>> pieces = classify(result)) return {AggregatePassing::Kind::Pieces, *pieces};
    if (result.isAllPadding) return {};
    ++used.integer;
    return {AggregatePassing::Kind::ResultAddress, {}};
  }

  /// An aggregate that does not fit goes on the stack whole, and leaves the registers to later arguments.
  /// Mere padding takes registers, but no room on the stack.
  AggregatePassing passArgument(const ir::Aggregate& argument, ir::RegistersUsed& used) const override {
    AggregatePassing onStack;
    if (!argument.isAllPadding) onStack.kind = AggregatePassing::Kind::StackCopy;
    onStack.stackAlignment = std::max(argument.alignment, 8U);
    std::optional<std::vector<Piece>> classified = classifyArgument(argument);
    if (!classified) return onStack;
    const std::vector<Piece>& pieces = *classified;
    auto fits = [&](const Bank& bank, unsigned taken) {
      return countIn(bank, pieces) == 0 || taken + countIn(bank, pieces) <= bank.registers;
    };
    if (!fits(banks[0], used.integer) || !fits(banks[1], used.floating)) return onStack;
    used.integer += countIn(banks[0], pieces);
    used.floating += countIn(banks[1], pieces);
    return {AggregatePassing::Kind::Pieces, pieces};
  }

  ir::VaListLayout vaList() const override { return {24, true}; }

  Value* nextVariadic(ir::Builder& builder, Value* list, const ir::Aggregate& argument) const override {
    if (argument.size == 0) return list;
    std::vector<Piece> pieces = classifyArgument(argument).value_or(std::vector<Piece>());
    auto fromStack = [&] {
      if (argument.isAllPadding) return builder.function().createSlot(static_cast<int64_t>(argument.size), 8);
      return ir::takeFromStack(builder, builder.offset(list, stackCursorField), argument.size, argument.alignment);
    };
    if (pieces.empty()) return fromStack();
    Value* fits = nullptr;
    for (const Bank& bank : banks) {
      unsigned needed = countIn(bank, pieces);
      if (needed == 0) continue;
      Value* offset = builder.load(ir::i32, builder.offset(list, bank.cursorField));
      Value* last = builder.constant(ir::i32, bank.savedStart + (bank.registers - needed) * bank.savedStride);
      Value* hasRoom = builder.compare(ir::Predicate::ULe, offset, last);
      fits = fits ? builder.binary(ir::Op::And, fits, hasRoom) : hasRoom;
    }
    return ir::takeFromRegistersOrStack(
        builder, fits, [&] { return takeFromRegisters(builder, list, pieces, argument.size); }, fromStack);
  }

  ir::DataModel dataModel() const override { return {.isLongDoubleX87 = true, .isWideCharSigned = true}; }

  std::optional<std::string> asmRegister(std::string_view name) const override { return asmRegisterNamed(name); }
  bool asmRegisterHolds(std::string_view registers, unsigned bytes) const override {
    return bytes <=
           (registers == ir::AsmChoices::anyVector || registers.starts_with("xmm") || registers.starts_with("st") ? 16
                                                                                                                  : 8);
  }
  size_t addAsmLetter(std::string_view letters, std::optional<int64_t> constant,
                      ir::AsmChoices& choices) const override {
    return addAsmConstraint(letters, constant, choices);
  }
  std::string_view asmModifiers() const override { return asmModifierLetters; }
};

}  // namespace

const ir::Abi& aggregateAbi() {
  static const SystemV abi;
  return abi;
}

}  // namespace backend::x86_64
