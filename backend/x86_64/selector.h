#pragma once

#include <functional>

#include "backend/select/selector.h"
#include "backend/x86_64/opcodes.h"

namespace backend::x86_64 {

/// The patterns of x86-64, and what the common code leaves to each target.
class X86Selector final : public Selector {
 public:
  X86Selector(const ir::Function& source, MachineFunction& function, bool optimise, bool hasAvx2)
      : Selector(source, function, optimise), hasAvx2_(hasAvx2) {}

 private:
  /// One `div` gives both quotient and remainder, and one `mul` both halves, so the latest of each is remembered.
  struct BothResults {
    const Value* value = nullptr;
    Reg inRax;
    Reg inRdx;
  };

  // select.cpp
  Reg selectScalar(const Value& value) override;
  Reg multiply(Shape shape, Reg value, int64_t factor) override;
  Reg selectByTwoTests(const Value& select);
  Reg selectAdd(const Value& add);
  unsigned scaleOf(const Value* term) const;
  /// One `lea` multiplies by it, as x + x * 2, x + x * 4 or x + x * 8.
  static bool isLeaFactor(uint64_t factor) { return factor == 3 || factor == 5 || factor == 9; }
  Reg selectAnd(const Value& value);
  Reg multiplyByTwoLeas(Shape shape, Reg value, int64_t factor);
  Reg selectRotate(const Value& value);
  Reg selectShift(const Value& shift);
  Reg selectDivision(const Value& value);
  Reg selectMulHigh(const Value& value, unsigned extraShift);
  Reg selectLowProduct(const Value& product);
  const BothResults& multiplyWide(const Value& high);
  Reg scaledSum(Shape shape, Reg base, Reg index, unsigned scale, int64_t offset = 0);

  // select_memory.cpp
  bool selectStore(const Value& store) override;
  Condition setFlags(const Value* condition) override;
  std::optional<Condition> compareNarrowMemory(const Value& compare);
  std::optional<Condition> testLowByte(const Value& compare);
  const Value* narrowLoadIn(const Value* value) const;
  Reg addIndex(const Address& address) override;
  void addProduct(Address& address, Subscript subscript, int64_t stride) override;
  void fillVaList(const Address& list, const VariadicArea& area) override;
  Reg loadStackGuard() override { return builder.compute(LoadGuard, 8, {}); }

  // select_float.cpp
  Condition compareFloats(const Value& compare) override;
  Instruction* emitBranch(const Value* condition, Block* ifTrue, Block* ifFalse) override;
  Reg floatMask(const Value& compare);
  Reg selectFloatChoice(const Value& select);
  Reg selectSignChange(const Value& value);
  Reg selectUnsignedToFloat(const Value& value);
  Reg selectFloatToUnsigned(const Value& value);

  // select_x87.cpp
  Reg selectX87(const Value& value) override;
  Condition compareX87(const Value& compare) override;
  void pushX87(const Value* value) override;
  Reg popX87(ir::Type type) override;
  void pushFromRegister(Reg value, unsigned bytes);
  void pushInteger(const Value& conversion);
  Reg popInteger();
  Reg selectX87ToUnsigned(const Value* value);
  Address x87Scratch();

  // inline_asm.cpp
  std::string spell(const AsmOperand& operand, char modifier) const override;
  bool hasAsmDialects() const override { return true; }

  // select_vector.cpp
  Reg selectVector(const Value& value) override;
  Reg selectVectorShift(const Value& value);
  Reg shiftBytes(const Value& shift, Reg bytes, unsigned count);
  Reg multiplyQuadwords(Shape shape, Reg left, Reg right, bool isLeftLong, bool isRightLong);
  Reg selectVectorChoice(const Value& select);
  Reg combine(ir::Op op, ir::Type type, Reg left, Reg right);
  Reg multiplyLanes(Shape shape, Reg left, Reg right);
  Reg multiplyHighLanes(const Value& value);
  Reg laneMask(const Value& compare, bool& isInverted);
  Reg greaterMask(ir::Type type, Reg left, Reg right, bool isUnsigned);
  Reg blend(Shape shape, Reg mask, Reg ifSet, Reg ifClear);

  // select_shuffles.cpp
  Reg splat(Shape shape, Reg scalar) override;
  Reg extract(ir::Type vectorType, Reg vector, unsigned lane) override;
  Reg insert(Shape shape, Reg vector, Reg scalar, unsigned lane) override;
  Reg reduce(ir::Op combining, ir::Type type, Reg vector) override;
  Reg blendLanes(Shape shape, unsigned laneBits, Reg ifSet, Reg ifClear);
  Reg gather(Shape shape, std::span<const Reg> sources, std::span<const unsigned> elements);
  void selectLoadInterleaved(const Value& load) override;
  void selectStoreInterleaved(const Value& store) override;

  // select_widths.cpp
  Reg selectUnpack(const Value& unpack);
  Input halfOf(const Value& unpack);
  Reg selectPack(const Value& pack);
  Reg withoutUpperHalves(const Value* vector);
  Reg shuffleBytes(std::span<const Reg> sources, const std::function<unsigned(unsigned)>& sourceOfByte);
  void loadNarrowRecords(const Value& load, std::vector<Reg> loaded);
  std::vector<Reg> mixNarrowRecords(Shape shape, std::span<const Reg> fields);

  const bool hasAvx2_;
  BothResults lastDivision_;
  BothResults lastProduct_;
  std::optional<Address> x87Scratch_;
  std::map<Reg, Address> x87Homes_;  ///< Where the x87 left each of its results.
};

}  // namespace backend::x86_64
