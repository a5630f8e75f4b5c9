#pragma once

#include "backend/mir/opcode.h"

namespace backend::riscv64 {

/// The opcodes that only RISC-V has. opcodes.cpp gives their operands and assembly.
enum : Opcode {
  Div = op::FirstOfTarget,
  DivUnsigned,
  Rem,
  RemUnsigned,
  MulHigh,
  MulHighUnsigned,
  Less,
  Below,
  NotZero,
  Positive,
  Choose,
  LoadU32,
  Probe,

  // These read the low 32 bits of their inputs, and fill their result with the sign of its own.
  AddWord,
  SubWord,
  MulWord,
  NegWord,
  ShlWord,
  ShrWord,
  SarWord,
  DivWord,
  DivUnsignedWord,
  RemWord,
  RemUnsignedWord,
  FloatToWord,  ///< The bits of a float.

  WordToFloat,
  FNeg,
  FAbs,
  FEqual,
  FLess,
  FLessEq,
  FChoose,
  UnsignedToFloat32,
  UnsignedToFloat64,
  Float32ToUnsigned,
  Float64ToUnsigned,
};

constexpr Reg x(unsigned number) {
  return Reg::general(number);
}
constexpr Reg ra = x(1);
constexpr Reg sp = x(2);
constexpr Reg s0 = x(8);
/// Never allocated. Pseudo-instructions and the frame pass may destroy t6 at any point, and a far jump t5.
constexpr Reg t5 = x(30);
constexpr Reg t6 = x(31);

/// The assembler's name for a register.
std::string_view registerName(Reg reg);

/// Whether an instruction can hold it: twelve bits, with a sign.
constexpr bool isShort(int64_t value) {
  return value >= -2048 && value < 2048;
}

/// The part of a number that is left when a multiple of 4096 is taken from it, and that isShort.
constexpr int64_t shortPartOf(int64_t value) {
  return ((value & 0xFFF) ^ 0x800) - 0x800;
}

void addOpcodes(OpcodeTable& table);

}  // namespace backend::riscv64
