#pragma once

#include "backend/riscv64/opcodes.h"
#include "backend/select/selector.h"
#include "midend/analysis/ranges.h"

namespace backend::riscv64 {

/// The patterns of RISC-V, and what the common code leaves to each target. Every 32-bit value that it selects counts
/// as sign-extended, which words.h then makes true.
class RiscvSelector final : public Selector {
 public:
  using Selector::Selector;

 private:
  // select.cpp
  Reg selectScalar(const Value& value) override;
  Reg multiply(Shape shape, Reg value, int64_t factor) override;
  Reg selectZeroExtension(const Value& extension);
  Reg selectTruncation(const Value& truncation);
  Reg selectMask(const Value& value);
  Reg selectShift(const Value& shift);
  Reg selectDivision(const Value& value);
  Reg selectMulHigh(const Value& value, unsigned extraShift);
  Reg zeroExtendedWord(const Value* word, unsigned leftShift);
  ir::Range rangeOf(const Value* value, const ir::Block* block);
  bool isNonNegative(const Value* value, const ir::Block* block) { return rangeOf(value, block).min >= 0; }

  Reg addIndex(const Address& address) override;
  void addProduct(Address& address, Subscript subscript, int64_t stride) override;
  bool sharesSymbols() const override { return true; }
  void reachSymbol(Address& address, unsigned bytes) override;
  int64_t nearPartOf(int64_t offset) const override { return shortPartOf(offset); }
  void fillVaList(const Address& list, const VariadicArea& area) override;

  // select_conditions.cpp
  Condition compareFloats(const Value& compare) override;
  Reg setIf(Condition condition) override;
  Reg selectIf(Condition condition, Shape shape, Reg ifTrue, Reg ifFalse) override;
  Instruction* branchIf(Condition condition, Block* ifTrue, Block* ifFalse) override;
  Reg setIfLess(Condition condition);
  bool isAgainstZero() const { return compared.right.isImmediate() && compared.right.value == 0; }
  Input zeroOrRight() { return isAgainstZero() ? Input(0) : Input(comparedRight()); }

  // inline_asm.cpp
  std::string spell(const AsmOperand& operand, char modifier) const override;

  Reg floatTest_;  ///< The latest comparison of floats, which is 0 or 1.
  // Made when they are first needed.
  std::optional<midend::Dominators> dominators_;
  std::optional<midend::Ranges> ranges_;
};

}  // namespace backend::riscv64
