#pragma once

#include "backend/aarch64/opcodes.h"
#include "backend/select/selector.h"

namespace backend::aarch64 {

/// The patterns of AArch64, and what the common code leaves to each target.
class ArmSelector final : public Selector {
 public:
  using Selector::Selector;

 private:
  // select.cpp
  Reg selectScalar(const Value& value) override;
  Reg multiply(Shape shape, Reg value, int64_t factor) override;
  Reg selectSum(const Value& value);
  Reg multiplyAdd(const Value& product, Reg start, bool adds);
  Reg addTerm(const Value& sum, const Value* other, const Value* term);
  Reg selectLogic(const Value& value);
  Reg selectBitField(const Value& mask);
  Reg withExtendedOperand(const Value& sum, const Value* other, const Value* term);
  Reg withShiftedOperand(const Value& value, const Value* other, const Value* shift);
  Reg selectProduct(const Value& value);
  Reg selectShift(const Value& shift);
  Reg selectDivision(const Value& value);
  Reg selectMulHigh(const Value& value, unsigned extraShift);
  bool isExtendedWord(const Value* value, bool isSigned) const;
  Reg wordOf(const Value* value);
  static bool isUnsignedWord(const Value* value);
  Reg unsignedWordOf(const Value* value);
  static bool isCheapFactor(int64_t factor);

  // select_memory.cpp
  Reg addIndex(const Address& address) override;
  void addProduct(Address& address, Subscript subscript, int64_t stride) override;
  void reachSymbol(Address& address, unsigned bytes) override;
  void fillVaList(const Address& list, const VariadicArea& area) override;

  // inline_asm.cpp
  std::string spell(const AsmOperand& operand, char modifier) const override;

  // select_conditions.cpp
  Condition setFlags(const Value* condition) override;
  Condition compareFloats(const Value& compare) override;
  Instruction* emitBranch(const Value* condition, Block* ifTrue, Block* ifFalse) override;
  Instruction* branchOnRegister(const Comparison& comparison, bool isInverted, Block* ifTrue, Block* ifFalse);
  bool isChainable(const Value* value) const;
  bool chainsComparisons(const Value* logic) const;
  Condition chainComparisons(const Value& logic);
  Reg selectChoice(const Value& select);
  Input zeroOrReg(const Value* value) { return value->isConstant(0) ? Input(0) : Input(reg(value)); }

  // select_vector.cpp
  /// A vector, and how far to shift it right to get some value.
  struct Shifted {
    Reg vector;
    unsigned count;
    bool isSigned;
  };
  Reg selectVector(const Value& value) override;
  Reg selectVectorSum(const Value& value);
  Reg accumulate(const Value& sum, const Value* other, const Value* term);
  Reg selectVectorProduct(const Value& value);
  Reg selectVectorShift(const Value& value);
  Reg selectVectorChoice(const Value& select);
  std::optional<Shifted> asShifted(const Value& value);
  Reg laneMask(const Value& compare, bool& isInverted);
  Reg scalarOf(const Value* vector);

  // select_shuffles.cpp
  Reg splat(Shape shape, Reg scalar) override;
  Reg extract(ir::Type vectorType, Reg vector, unsigned lane) override;
  Reg insert(Shape shape, Reg vector, Reg scalar, unsigned lane) override;
  Reg reduce(ir::Op combining, ir::Type type, Reg vector) override;
  Reg combine(ir::Op op, Shape shape, Reg left, Reg right);
  void selectLoadInterleaved(const Value& load) override;
  void selectStoreInterleaved(const Value& store) override;

  // select_widths.cpp
  Reg selectUnpack(const Value& unpack);
  Reg selectPack(const Value& pack);
  Reg selectWidening(const Value& value);
};

}  // namespace backend::aarch64
