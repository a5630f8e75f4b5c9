#pragma once

#include "backend/select/selector.h"
#include "backend/x86_64/opcodes.h"

namespace backend::x86_64 {

/// The patterns of x86-64, and what the common code leaves to each target.
class X86Selector final : public Selector {
 public:
  X86Selector(const ir::Function& source, MachineFunction& function, bool optimise, bool hasAvx2)
      : Selector(source, function, optimise), hasAvx2_(hasAvx2) {}

 private:
  /// One `div` gives both results, so the latest is remembered.
  struct Division {
    const Value* value = nullptr;
    Reg quotient;
    Reg remainder;
  };

  // select.cpp
  Reg selectScalar(const Value& value) override;
  bool selectStore(const Value& store) override;
  Reg multiply(Shape shape, Reg value, int64_t factor) override;
  Reg addIndex(const Address& address) override;
  void addProduct(Address& address, const Value* index, int64_t stride) override;
  void fillVaList(const Address& list, const VariadicArea& area) override;
  Reg selectAdd(const Value& add);
  Reg selectAnd(const Value& value);
  Reg selectRotate(const Value& value);
  Reg selectShift(const Value& shift);
  Reg selectDivision(const Value& value);
  Reg selectMulHigh(const Value& value, unsigned extraShift);
  Reg scaledSum(Shape shape, Reg base, Reg index, unsigned scale, int64_t offset = 0);

  // select_float.cpp
  Condition compareFloats(const Value& compare) override;
  Reg floatMask(const Value& compare);
  Reg selectFloatChoice(const Value& select);
  Reg selectSignChange(const Value& value);
  Reg selectUnsignedToFloat(const Value& value);
  Reg selectFloatToUnsigned(const Value& value);

  // select_vector.cpp
  Reg selectVector(const Value& value) override;
  Reg selectVectorArithmetic(const Value& value);
  Reg selectLaneOperation(const Value& value);
  Reg selectInterleaved(const Value& value);
  Reg combine(ir::Op op, ir::Type type, Reg left, Reg right);
  Reg multiplyLanes(ir::Type type, Reg left, Reg right);
  Reg multiplyHighLanes(const Value& value);
  Reg laneMask(const Value& compare, bool& isInverted);
  Reg greaterMask(ir::Type type, Reg left, Reg right, bool isUnsigned);
  Reg blend(Shape shape, Reg mask, Reg ifSet, Reg ifClear);
  Reg splat(ir::Type type, const Value* scalar);
  Reg extract(ir::Type type, Reg vector, unsigned lane);
  Reg reduce(const Value& value);

  const bool hasAvx2_;
  Division lastDivision_;
};

}  // namespace backend::x86_64
