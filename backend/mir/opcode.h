#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "backend/mir/register.h"

namespace backend {

using Opcode = uint16_t;

/// The opcodes that mean the same on every target, so that shared code can build and recognise them. Each target
/// gives them its own constraints and assembly in its table, and numbers its other opcodes from FirstOfTarget.
/// Results come first in the operand list.
namespace op {
enum : Opcode {
  Phi,       ///< result, then a value and a block for each predecessor.
  Copy,      ///< Within a bank. Promises only the bits of its width.
  Widen,     ///< 32 to 64 bits for free: the operand's producer has cleared the upper half. Only in SSA form.
  Undef,     ///< Defines a register with no particular contents.
  Tuple,     ///< result, then one value for each part.
  Insert,    ///< result, tuple, value, part number.
  Perm,      ///< result, vector, immediate whose nibble N is the source of lane N. Only until `lower-perm`.
  AnyOrder,  ///< A copy of a vector whose reader does not care about the order of its lanes. Likewise.

  Imm,      ///< Into a general register. Never writes the flags.
  FImm,     ///< Into a vector register: the bits of a scalar, or of every lane. Few values are encodable.
  Bitcast,  ///< A copy from one bank to the other.
  Lea,      ///< The value of an address. Touches no memory.
  Load,     ///< Of the full width, into either bank.
  LoadU8,
  LoadU16,
  LoadS8,
  LoadS16,
  LoadS32,
  Store,  ///< address, value.
  Zext8,
  Zext16,
  Zext32,
  Sext8,
  Sext16,
  Sext32,

  Add,
  Sub,
  Mul,
  And,
  Or,
  Xor,
  Neg,
  Not,
  Shl,  ///< The three shifts take an immediate on every target, and a register where the table says so.
  Shr,
  Sar,
  LeadingZeros,  ///< A target may lack these four, and selection then builds them from shifts and masks.
  TrailingZeros,
  PopCount,
  ByteSwap,

  // A target with a flags register has these four and Branch. One without has SetCompare and BranchCompare instead.
  Cmp,         ///< The flags of a - b.
  Test,        ///< The flags of a & b.
  SetCc,       ///< 1 if the condition holds, otherwise 0, in 32 bits.
  Select,      ///< result, value if the condition holds, value if not.
  SetCompare,  ///< result, a, b: 1 if the condition holds of a and b, otherwise 0, in 32 bits.

  FAdd,  ///< These four serve scalars and vectors, as the shape says.
  FSub,
  FMul,
  FDiv,
  FSqrt,   ///< So do these four.
  FFloor,  ///< A target may lack these three, and selection then calls the library.
  FCeil,
  FRoundToZero,
  FCmp,
  IntToFloat32,  ///< The shape is the signed source's.
  IntToFloat64,
  Float32ToInt,  ///< The shape is the signed result's.
  Float64ToInt,
  FloatExtend,
  FloatTruncate,

  Call,       ///< A symbol or a register. Arguments and results are fixed operands.
  CallTwice,  ///< Of a function like setjmp. Only until `returns-twice`.

  // The address of this thread's copy of a symbol.
  ThreadLocalExec,    ///< In an executable that defines it.
  ThreadInitialExec,  ///< In an executable that may not.
  ThreadDynamic,      ///< Anywhere. It is a call, whose result is a fixed operand.

  // Nothing that touches memory crosses these. An address is in a register, and the shape is the size of the access;
  // values are in 64-bit registers, extended with zeros on the way in and unspecified above the shape on the way out.
  LoadAcquire,      ///< result, address. Also sequentially consistent.
  StoreRelease,     ///< address, value.
  StoreSequential,  ///< Likewise.
  AtomicExchange,   ///< These seven: old value, address, value. All are sequentially consistent.
  AtomicAdd,
  AtomicSub,
  AtomicAnd,
  AtomicOr,
  AtomicXor,
  AtomicNand,
  CompareExchange,  ///< old value, address, expected, desired.
  Barrier,          ///< Holds back only the compiler.
  FenceAcquireRelease,
  FenceSequential,

  GetStack,  ///< The stack pointer, in a function that moves it.
  SetStack,
  GrowStack,  ///< By a multiple of 16 bytes; then the interval at which it touches the new memory.
  Prefetch,   ///< address, then the locality from 0 to 3, plus 4 for a write.
  Trap,
  Assembly,  ///< Text number N of MachineFunction::assembly. All its registers are fixed operands.

  // Terminators name every successor; nothing falls through until the assembly is written.
  Jump,
  FarJump,        ///< What a Jump is written as in a function that is longer than Target::jumpReach.
  Branch,         ///< On the flags: block if the condition holds, block if not.
  BranchCompare,  ///< a, b, then the two blocks.
  BranchZero,     ///< On `register == 0` (eq) or `!= 0` (ne), then the two blocks. Not on every target.
  BranchBit,      ///< Likewise on one bit: register, bit number, two blocks. Not on every target.
  JumpTable,      ///< A 64-bit index, then one block for each value.
  Return,
  TailCall,
  Unreachable,

  LoadPair,   ///< result, result, address of both. Not on every target.
  StorePair,  ///< address, value, value.

  FirstOfTarget,
  None = 0xFFFF,
};
}  // namespace op

constexpr bool isAtomicUpdate(Opcode opcode) {
  return opcode >= op::AtomicExchange && opcode <= op::CompareExchange;
}
constexpr bool isAtomicAccess(Opcode opcode) {
  return opcode >= op::LoadAcquire && opcode <= op::CompareExchange;
}

/// The size of an instruction's work: `add.32` on scalars, `vadd.4x32` on vectors.
struct Shape {
  uint8_t bytes = 0;
  uint8_t lane = 0;   ///< Bytes in a lane; 0 for a scalar, or where lanes do not matter.
  uint8_t count = 1;  ///< Registers in a tuple.

  constexpr Shape() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): a scalar's shape is written as its size in bytes.
  constexpr Shape(unsigned bytes, unsigned lane = 0, unsigned count = 1) : bytes(bytes), lane(lane), count(count) {}

  constexpr unsigned lanes() const { return lane == 0 ? 1 : bytes / lane; }
  constexpr unsigned elementBytes() const { return lane == 0 ? bytes : lane; }
  bool operator==(const Shape&) const = default;
};

/// Facts about an opcode, combined with `|`.
enum Trait : uint32_t {
  Terminator = 1U << 0,
  Calls = 1U << 1,        ///< Writes every unit that the calling convention does not preserve.
  Stores = 1U << 2,       ///< Writes its memory operand.
  Updates = 1U << 3,      ///< Reads it as well.
  NoAccess = 1U << 4,     ///< Only computes the address.
  SideEffect = 1U << 5,   ///< Does something that the operands do not show.
  MayTrap = 1U << 6,      ///< For a reason other than its address.
  Cheap = 1U << 7,        ///< No dearer than a register move; ask Target::isCheap, which also sees the operands.
  Commutes = 1U << 8,     ///< Its last two inputs may be swapped, inverting the condition if it has one.
  Conditional = 1U << 9,  ///< Has a condition, but tests registers with it.
  ReadsFlags = 1U << 10,  ///< Has a condition, and tests the flags with it.
  WritesFlags = 1U << 11,
  ResultFlags = 1U << 12,     ///< The zero and sign flags describe its result; without this they are opaque.
  ClearsOverflow = 1U << 13,  ///< So every signed condition works as after `cmp result, 0`.
  KeepsUpper = 1U << 14,      ///< A 32-bit result does not count as clearing the upper half of its register.
  LaneWise = 1U << 15,        ///< Lane N of the result depends only on lane N of each input, in the same way for all N.
  Uniform = 1U << 16,         ///< Every lane of the result is the same.
  Variadic = 1U << 17,        ///< More operands follow than the table lists.
  Aligned = 1U << 18,         ///< A 16-byte memory operand must be aligned.
  ReadsLane = 1U << 19,       ///< Reads one lane of operand 1, which operand 2 numbers.
};

/// What may stand at one operand position.
struct OperandSpec {
  enum class Width : uint8_t { Shape, Lane, Fixed };

  bool isDef = false;
  bool isEarly = false;
  bool isTied = false;  ///< Operand 0 overwrites this input.
  bool isTuple = false;
  bool takesGeneral = false;
  bool takesVector = false;
  bool takesImmediate = false;
  bool takesMemory = false;
  bool takesBlock = false;
  bool takesSymbol = false;
  Width width = Width::Shape;
  uint8_t fixedBytes = 0;

  bool takes(Bank bank) const { return bank == Bank::General ? takesGeneral : takesVector; }
  unsigned bytesFor(Shape shape) const;
};

/// One line of a target's table. `operands` has a word for each operand:
///
///     =  a result      &  early-clobber      ^  tied to the result      ~  tied, where the target says so
///     g  general       v  vector             i  immediate               m  memory      b  block      s  symbol
///     t  a tuple       l  one lane           1 2 4 8 16 32  that many bytes
///
/// So "=g g^ gim" overwrites its first input, and takes a register, an immediate or memory as its second.
/// In `assembly`, {N} stands for operand N, and other fields in braces are the target's own.
struct OpcodeRow {
  Opcode opcode;
  std::string_view name;
  std::string_view operands;
  std::string_view assembly;
  uint32_t traits = 0;
  uint8_t latency = 1;
  Opcode flagSettingForm = op::None;  ///< The same operation, also setting the flags.
};

/// A row with its operand words decoded.
struct OpcodeInfo : OpcodeRow {
  static constexpr unsigned maxOperands = 5;

  std::array<OperandSpec, maxOperands> specs{};
  uint8_t specCount = 0;
  int8_t tiedOperand = -1;
  Opcode plainForm = op::None;  ///< The opcode whose flagSettingForm this is.

  bool has(uint32_t anyOfTraits) const { return (traits & anyOfTraits) != 0; }
};

class OpcodeTable {
 public:
  /// Starts with the pseudo-instructions that are the same everywhere.
  OpcodeTable();

  /// A later row replaces an earlier one with the same opcode. `optionalTies` decides the operands marked `~`.
  void add(std::span<const OpcodeRow> rows, bool optionalTies = false);

  bool has(Opcode opcode) const { return opcode < infos_.size() && !infos_[opcode].name.empty(); }
  const OpcodeInfo& operator[](Opcode opcode) const;
  const OpcodeInfo* find(std::string_view name) const;

 private:
  std::vector<OpcodeInfo> infos_;
};

}  // namespace backend
