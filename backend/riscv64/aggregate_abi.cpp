#include "backend/riscv64/aggregate_abi.h"

#include <algorithm>

#include "backend/riscv64/inline_asm.h"
#include "midend/ir/abi.h"
#include "midend/ir/builder.h"

namespace backend::riscv64 {
namespace {

using ir::AggregatePassing;
using ir::Piece;

constexpr unsigned registersInBank = 8;
constexpr uint64_t maxByValue = 16;

/// A float alone, or with one more float or integer, has a register for each, if those are free. Otherwise the result
/// is empty.
std::vector<Piece> flattened(const ir::Aggregate& aggregate, ir::RegistersUsed used) {
  const std::vector<Piece>& members = aggregate.members;
  auto fitsRegister = [](const Piece& member) { return member.size <= 8 && !member.isPointer; };
  if (aggregate.isUnnamed || !aggregate.isFlat || aggregate.hasEmptyArray || members.size() > 2) return {};
  auto floats = static_cast<unsigned>(std::ranges::count(members, true, &Piece::isFloat));
  if (floats == 0 || used.floating + floats > registersInBank || !std::ranges::all_of(members, fitsRegister)) return {};
  return floats == members.size() || used.integer < registersInBank ? members : std::vector<Piece>();
}

/// RegistersUsed::integer counts the words on the stack too, so an even count is an aligned place in either.
/// A named argument is aligned only there, and may even start in the last register and end on the stack.
unsigned paddingFor(uint32_t alignment, bool isUnnamed, ir::RegistersUsed used) {
  return alignment > 8 && (isUnnamed || used.integer >= registersInBank) ? used.integer % 2 : 0;
}

class Lp64d final : public ir::Abi {
 public:
  /// A result travels as a first argument would.
  AggregatePassing passResult(const ir::Aggregate& result, ir::RegistersUsed& used) const override {
    ir::RegistersUsed none;
    AggregatePassing passing = passArgument(result, none);
    if (passing.kind == AggregatePassing::Kind::Pieces) return passing;
    ++used.integer;
    return {AggregatePassing::Kind::ResultAddress, {}};
  }

  AggregatePassing passArgument(const ir::Aggregate& argument, ir::RegistersUsed& used) const override {
    // With gcc, a named empty struct takes no room but still aligns the stack.
    if (argument.size == 0 && argument.isUnnamed) return {};
    AggregatePassing passing{AggregatePassing::Kind::Pieces, flattened(argument, used)};
    if (passing.pieces.empty() && argument.size > maxByValue) {
      ++used.integer;
      return {AggregatePassing::Kind::Reference, {}};
    }
    if (passing.pieces.empty()) {
      passing.pieces = argument.words();
      passing.integerPadding = paddingFor(argument.alignment, argument.isUnnamed, used);
      used.integer += passing.integerPadding;
    }
    for (Piece& piece : passing.pieces) {
      piece.fillsRegister = true;  // An i32 would promise to be sign-extended.
      ++(piece.isFloat ? used.floating : used.integer);
    }
    return passing;
  }

  AggregatePassing passScalar(ir::Type type, bool isUnnamed, ir::RegistersUsed& used) const override {
    if (type.isFloat() && isUnnamed) {
      ir::Aggregate bits{type.bytes(), type.bytes(), {}};
      bits.isUnnamed = true;
      return passArgument(bits, used);
    }
    if (type == ir::f128) {
      used.integer += paddingFor(type.bytes(), false, used) + 2;
    } else {
      ++(type.isFloat() && used.floating < registersInBank ? used.floating : used.integer);
    }
    return {};
  }

  ir::VaListLayout vaList() const override { return {8, false}; }

  ir::Value* nextVariadic(ir::Builder& builder, ir::Value* list, const ir::Aggregate& argument) const override {
    if (argument.size == 0) return list;
    if (argument.size > maxByValue) return builder.load(ir::ptr, ir::takeFromStack(builder, list, 8, 8));
    return ir::takeFromStack(builder, list, argument.size, argument.alignment);
  }

  ir::DataModel dataModel() const override { return {.isWideCharSigned = true}; }

  std::optional<std::string> asmRegister(std::string_view name) const override { return asmRegisterNamed(name); }
  bool asmRegisterHolds(std::string_view /*registers*/, unsigned bytes) const override { return bytes <= 8; }
  size_t addAsmLetter(std::string_view letters, std::optional<int64_t> constant,
                      ir::AsmChoices& choices) const override {
    return addAsmConstraint(letters, constant, choices);
  }
  std::string_view asmModifiers() const override { return asmModifierLetters; }
};

}  // namespace

const ir::Abi& aggregateAbi() {
  static const Lp64d abi;
  return abi;
}

}  // namespace backend::riscv64
