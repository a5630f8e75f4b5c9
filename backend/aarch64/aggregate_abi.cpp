#include "backend/aarch64/aggregate_abi.h"

#include <algorithm>

#include "backend/aarch64/inline_asm.h"
#include "midend/ir/abi.h"
#include "midend/ir/builder.h"

namespace backend::aarch64 {
namespace {

using ir::AggregatePassing;
using ir::Piece;
using ir::Value;

constexpr unsigned registersInBank = 8;

/// Where a va_list keeps its copies of one bank of argument registers.
struct SavedBank {
  int64_t topField;     ///< Points just past the copies.
  int64_t cursorField;  ///< The offset from there of the next unread one; negative while any is left.
  int64_t stride;
};
constexpr int64_t stackCursorField = 0;
constexpr SavedBank savedIntegers{8, 24, 8};
constexpr SavedBank savedFloats{16, 28, 16};

/// An aggregate of up to four floats of one size has a register for each. Otherwise the result is empty.
std::vector<Piece> homogeneousPieces(const ir::Aggregate& aggregate) {
  if (aggregate.members.empty() || aggregate.hasEmptyArray) return {};
  uint32_t size = aggregate.members.front().size;
  auto isAlike = [&](const Piece& member) { return member.isFloat && member.size == size; };
  if (aggregate.size > 4UL * size || !std::ranges::all_of(aggregate.members, isAlike)) return {};
  std::vector<Piece> pieces;
  for (uint32_t offset = 0; offset < aggregate.size; offset += size) {
    if (std::ranges::count(aggregate.members, offset, &Piece::offset) == 0) return {};
    pieces.push_back({offset, size, true});
  }
  return pieces;
}

/// No pieces means that it goes by reference, unless it is empty.
std::vector<Piece> classify(const ir::Aggregate& aggregate) {
  std::vector<Piece> pieces = homogeneousPieces(aggregate);
  return pieces.empty() && aggregate.size <= 16 ? aggregate.words() : pieces;
}

/// An attribute on the aggregate itself does not count, and the stack is never aligned to more than 16.
uint32_t argumentAlignment(const ir::Aggregate& argument) {
  return std::clamp(argument.memberAlignment != 0 ? argument.memberAlignment : argument.alignment, 8U, 16U);
}

bool startsAtEvenRegister(const ir::Aggregate& argument, const std::vector<Piece>& pieces) {
  return pieces.size() == 2 && !pieces.front().isFloat && argumentAlignment(argument) == 16;
}

/// Floating registers are saved 16 bytes apart, so the members of an aggregate have to be brought together.
Value* joinSavedFloats(ir::Builder& builder, Value* saved, const std::vector<Piece>& pieces) {
  Value* joined = builder.function().createSlot(ir::Aggregate::maxListedSize, 16);
  for (const Piece& piece : pieces) {
    Value* source = builder.offset(saved, piece.offset / piece.size * savedFloats.stride);
    builder.copy(builder.offset(joined, piece.offset), source, builder.constant(ir::i64, piece.size));
  }
  return joined;
}

class Aapcs64 final : public ir::Abi {
 public:
  /// The address of a large result goes in x8, which no argument uses.
  AggregatePassing passResult(const ir::Aggregate& result, ir::RegistersUsed& /*used*/) const override {
    if (result.size == 0) return {};
    std::vector<Piece> pieces = classify(result);
    return {pieces.empty() ? AggregatePassing::Kind::ResultAddress : AggregatePassing::Kind::Pieces, pieces};
  }

  /// An aggregate that does not fit goes on the stack whole, and no later argument may use what is left of its bank.
  AggregatePassing passArgument(const ir::Aggregate& argument, ir::RegistersUsed& used) const override {
    if (argument.size == 0) return {};
    AggregatePassing passing{AggregatePassing::Kind::Pieces, classify(argument)};
    if (passing.pieces.empty()) {
      ++used.integer;
      return {AggregatePassing::Kind::Reference, {}};
    }
    bool isFloat = passing.pieces.front().isFloat;
    unsigned& taken = isFloat ? used.floating : used.integer;
    unsigned& padding = isFloat ? passing.floatPadding : passing.integerPadding;
    if (startsAtEvenRegister(argument, passing.pieces)) padding = taken % 2;
    if (taken + padding + passing.pieces.size() > registersInBank) {
      padding = registersInBank - std::min(taken, registersInBank);
      passing.kind = AggregatePassing::Kind::StackCopy;
      passing.stackAlignment = argumentAlignment(argument);
      passing.pieces.clear();
    }
    taken += padding + passing.pieces.size();
    return passing;
  }

  ir::VaListLayout vaList() const override { return {32, false}; }

  Value* nextVariadic(ir::Builder& builder, Value* list, const ir::Aggregate& argument) const override {
    if (argument.size == 0) return list;
    std::vector<Piece> pieces = classify(argument);
    if (pieces.empty()) return builder.load(ir::ptr, nextVariadic(builder, list, {8, 8, {{0, 8, false}}}));
    bool isFloat = pieces.front().isFloat;
    const SavedBank& bank = isFloat ? savedFloats : savedIntegers;
    Value* cursor = builder.offset(list, bank.cursorField);
    Value* offset = builder.load(ir::i32, cursor);
    if (startsAtEvenRegister(argument, pieces)) {
      offset = builder.binaryWith(ir::Op::And, builder.binaryWith(ir::Op::Add, offset, 15), -16);
    }
    Value* end = builder.binaryWith(ir::Op::Add, offset, std::ssize(pieces) * bank.stride);
    builder.store(cursor, end);
    auto fromRegisters = [&] {
      Value* saved = builder.address(builder.load(ir::ptr, builder.offset(list, bank.topField)), offset, 1);
      return isFloat && pieces.size() > 1 ? joinSavedFloats(builder, saved, pieces) : saved;
    };
    auto fromStack = [&] {
      return ir::takeFromStack(builder, builder.offset(list, stackCursorField), argument.size,
                               argumentAlignment(argument));
    };
    Value* fits = builder.compare(ir::Predicate::Le, end, builder.constant(ir::i32, 0));
    return ir::takeFromRegistersOrStack(builder, fits, fromRegisters, fromStack);
  }

  ir::DataModel dataModel() const override { return {.unnamedBitFieldsAlign = true}; }

  std::optional<std::string> asmRegister(std::string_view name) const override { return asmRegisterNamed(name); }
  bool asmRegisterHolds(std::string_view registers, unsigned bytes) const override {
    return bytes <= (registers == ir::AsmChoices::anyVector || registers.starts_with("v") ? 16 : 8);
  }
  size_t addAsmLetter(std::string_view letters, std::optional<int64_t> constant,
                      ir::AsmChoices& choices) const override {
    return addAsmConstraint(letters, constant, choices);
  }
  std::string_view asmModifiers() const override { return asmModifierLetters; }
};

}  // namespace

const ir::Abi& aggregateAbi() {
  static const Aapcs64 abi;
  return abi;
}

}  // namespace backend::aarch64
