#pragma once

#include "backend/mir/opcode.h"
#include "midend/ir/op.h"

/// Opcodes that differ only as the operations of the IR do. A target lists a family once, and selection picks from it:
///
///     constexpr ShiftOpcodes vectorShifts = {VShl, VShr, VSar};
///     builder.compute(vectorShifts[value.op], ...);
namespace backend {

struct ShiftOpcodes {
  Opcode left;
  Opcode logicalRight;
  Opcode arithmeticRight;

  constexpr Opcode operator[](ir::Op shift) const {
    switch (shift) {
      case ir::Op::Shl: return left;
      case ir::Op::LShr: return logicalRight;
      default: return arithmeticRight;
    }
  }
};

constexpr ShiftOpcodes commonShifts = {op::Shl, op::Shr, op::Sar};

struct MinMaxOpcodes {
  Opcode signedMin;
  Opcode signedMax;
  Opcode unsignedMin;
  Opcode unsignedMax;

  constexpr Opcode operator[](ir::Op minOrMax) const {
    switch (minOrMax) {
      case ir::Op::SMin: return signedMin;
      case ir::Op::SMax: return signedMax;
      case ir::Op::UMin: return unsignedMin;
      default: return unsignedMax;
    }
  }
};

constexpr bool isMinimum(ir::Op minOrMax) {
  return minOrMax == ir::Op::SMin || minOrMax == ir::Op::UMin;
}

constexpr bool isUnsignedMinMax(ir::Op minOrMax) {
  return minOrMax == ir::Op::UMin || minOrMax == ir::Op::UMax;
}

/// For Sqrt and the three roundings.
constexpr Opcode commonFloatFunction(ir::Op function) {
  switch (function) {
    case ir::Op::Sqrt: return op::FSqrt;
    case ir::Op::Floor: return op::FFloor;
    case ir::Op::Ceil: return op::FCeil;
    default: return op::FRoundToZero;
  }
}

/// The arithmetic that works lane by lane. That on floats has common opcodes.
struct LaneOpcodes {
  Opcode add;
  Opcode subtract;
  Opcode multiply;
  Opcode bitAnd;
  Opcode bitOr;
  Opcode bitXor;

  /// None for any other operation.
  constexpr Opcode operator[](ir::Op operation) const {
    switch (operation) {
      case ir::Op::Add: return add;
      case ir::Op::Sub: return subtract;
      case ir::Op::Mul: return multiply;
      case ir::Op::And: return bitAnd;
      case ir::Op::Or: return bitOr;
      case ir::Op::Xor: return bitXor;
      case ir::Op::FAdd: return op::FAdd;
      case ir::Op::FSub: return op::FSub;
      case ir::Op::FMul: return op::FMul;
      case ir::Op::FDiv: return op::FDiv;
      default: return op::None;
    }
  }
};

}  // namespace backend
