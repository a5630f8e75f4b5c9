#include "backend/x86_64/aggregate_abi.h"

#include <algorithm>
#include <array>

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

/// Each 8 bytes of a small aggregate take a register: a floating one if they hold nothing else.
/// No pieces means that it goes in memory.
std::vector<Piece> classify(const ir::Aggregate& aggregate) {
  if (aggregate.size > 16) return {};
  std::vector<Piece> pieces;
  for (Piece word : aggregate.words()) {
    auto isInside = [&](const Piece& member) { return member.offset / 8 == word.offset / 8; };
    word.isFloat = std::ranges::none_of(aggregate.members,
                                        [&](const Piece& member) { return isInside(member) && !member.isFloat; });
    if (std::ranges::any_of(aggregate.members, isInside)) pieces.push_back(word);
  }
  return pieces;
}

unsigned countIn(const Bank& bank, const std::vector<Piece>& pieces) {
  return std::ranges::count(pieces, bank.isFloat, &Piece::isFloat);
}

Value* takeFromRegisters(ir::Builder& builder, Value* list, const std::vector<Piece>& pieces) {
  Value* saveArea = builder.load(ir::ptr, builder.offset(list, saveAreaField));
  auto take = [&](const Piece& piece) {
    const Bank& bank = banks[piece.isFloat];
    Value* cursor = builder.offset(list, bank.cursorField);
    Value* offset = builder.load(ir::i32, cursor);
    builder.store(cursor, builder.binaryWith(ir::Op::Add, offset, bank.savedStride));
    return builder.address(saveArea, offset, 1);
  };
  if (pieces.size() == 1) return take(pieces.front());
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
    std::vector<Piece> pieces = classify(result);
    if (!pieces.empty()) return {AggregatePassing::Kind::Pieces, pieces};
    ++used.integer;
    return {AggregatePassing::Kind::ResultAddress, {}};
  }

  /// An aggregate that does not fit goes on the stack whole, and leaves the registers to later arguments.
  AggregatePassing passArgument(const ir::Aggregate& argument, ir::RegistersUsed& used) const override {
    std::vector<Piece> pieces = classify(argument);
    auto fits = [&](const Bank& bank, unsigned taken) {
      return countIn(bank, pieces) == 0 || taken + countIn(bank, pieces) <= bank.registers;
    };
    if (pieces.empty() || !fits(banks[0], used.integer) || !fits(banks[1], used.floating)) {
      return {AggregatePassing::Kind::StackCopy, {}};
    }
    used.integer += countIn(banks[0], pieces);
    used.floating += countIn(banks[1], pieces);
    return {AggregatePassing::Kind::Pieces, pieces};
  }

  ir::VaListLayout vaList() const override { return {24, true}; }

  Value* nextVariadic(ir::Builder& builder, Value* list, const ir::Aggregate& argument) const override {
    std::vector<Piece> pieces = classify(argument);
    auto fromStack = [&] {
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
        builder, fits, [&] { return takeFromRegisters(builder, list, pieces); }, fromStack);
  }
};

}  // namespace

const ir::Abi& aggregateAbi() {
  static const SystemV abi;
  return abi;
}

}  // namespace backend::x86_64
