#pragma once

#include <string>

#include "backend/mir/opcode.h"

namespace backend::x86_64 {

/// The opcodes that only x86-64 has. opcodes.cpp gives their operands and assembly.
enum : Opcode {
  Zero = op::FirstOfTarget,
  MulImm,
  MulWideSigned,
  MulWideUnsigned,
  SpreadSign,
  DivSigned,
  DivUnsigned,
  ShlByCl,
  ShrByCl,
  SarByCl,
  RolByCl,
  RorByCl,
  ShlBy,
  ShrBy,
  SarBy,
  AndNot,
  KeepLowBits,
  Rotate,
  TestByte,
  CmpNarrow,
  AddTo,
  SubFrom,
  AndTo,
  OrTo,
  XorTo,
  Push,
  Pop,
  Probe,
  LoadGuard,
  BranchFloatEqual,

  X87Load,
  X87LoadInteger,
  X87Store,
  X87StoreInteger,
  X87Add,
  X87Sub,
  X87Mul,
  X87Div,
  X87Neg,
  X87Abs,
  X87Compare,
  X87Equal,

  FMin,
  FMax,
  FCmpMask,
  FAnd,
  FAndNot,
  FOr,
  FXor,
  FBlend,

  VAdd,
  VSub,
  VMul,
  VMulWideSigned,
  VMulWideUnsigned,
  VAnd,
  VAndNot,
  VOr,
  VXor,
  VShl,
  VShr,
  VSar,
  VShlBy,
  VShrBy,
  VSarBy,
  VMinSigned,
  VMaxSigned,
  VMinUnsigned,
  VMaxUnsigned,
  VAbs,
  VEqual,
  VGreater,
  VBlend,
  VBlendDwords,
  VIntToFloat,
  VFloatToInt,
  VFloatExtend,
  VFloatTruncate,
  VIntToDouble,
  VDoubleToInt,
  VZeroExtend,
  VSignExtend,
  PackSigned,
  PackUnsigned,
  SignBits,
  ShuffleBytes,
  JoinHalves,
  Broadcast,
  SplatLow,
  ShuffleDwords,
  ShuffleTwo,
  UnpackLow,
  UnpackHigh,
  PermuteDwords,
  PermuteQwords,
  PermuteHalves,
  UpperHalf,
  ZeroUpper,
};

constexpr Reg rax = Reg::general(0);
constexpr Reg rcx = Reg::general(1);
constexpr Reg rdx = Reg::general(2);
constexpr Reg rbx = Reg::general(3);
constexpr Reg rsp = Reg::general(4);
constexpr Reg rbp = Reg::general(5);
constexpr Reg rsi = Reg::general(6);
constexpr Reg rdi = Reg::general(7);
constexpr Reg r8 = Reg::general(8);
constexpr Reg r9 = Reg::general(9);
constexpr Reg r10 = Reg::general(10);
constexpr Reg r11 = Reg::general(11);
constexpr Reg r12 = Reg::general(12);
constexpr Reg r13 = Reg::general(13);
constexpr Reg r14 = Reg::general(14);
constexpr Reg r15 = Reg::general(15);
constexpr unsigned registersPerBank = 16;

/// The assembler's name for the low `bytes` of a register, without its `%`.
std::string registerName(Reg reg, unsigned bytes);

/// The immediates of FCmpMask.
enum FloatPredicate : int { FloatEq = 0, FloatLt = 1, FloatLe = 2, FloatNe = 4 };

/// `hasAvx2` stands for all of x86-64-v3.
void addOpcodes(OpcodeTable& table, bool hasAvx2);

}  // namespace backend::x86_64
