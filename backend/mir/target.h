#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "backend/mir/instruction.h"
#include "midend/ir/target_facts.h"

namespace ir {
class Abi;
class Function;
}  // namespace ir

namespace backend {

class Builder;
class MachineFunction;
class AssemblyWriter;

/// The sizes that a prologue and an epilogue need.
struct FrameLayout {
  static constexpr int64_t alignment = 16;

  int64_t localBytes = 0;  ///< Outgoing arguments and slots; a multiple of the alignment.
  bool hasCalls = false;
  // The target decides these two.
  int64_t totalBytes = 0;    ///< How far the prologue moves the stack pointer.
  int64_t localsOffset = 0;  ///< From the moved stack pointer.
};

/// One list of registers for each bank.
struct RegistersByBank {
  std::vector<Reg> general;
  std::vector<Reg> vector;

  const std::vector<Reg>& operator[](Bank bank) const { return bank == Bank::General ? general : vector; }
};

struct RegisterFile {
  std::array<std::string, Reg::physicalCount> names;  ///< By Reg::id; empty where the target has no such register.
  std::array<uint8_t, Reg::physicalCount> dwarfNumbers{};
  RegistersByBank allocatable;  ///< In order of preference.
  Reg stackPointer;
  Reg framePointer;              ///< Allocated like any other, unless the function has a frame pointer.
  int32_t framePointerBias = 0;  ///< How far above its own saved value the frame pointer points.
  UnitSet reserved;              ///< Never allocated, and always live.
};

struct CallingConvention {
  RegistersByBank arguments;
  RegistersByBank results;
  std::vector<Reg> calleeSaved;
  UnitSet preserved;  ///< The units of `calleeSaved` that a call really keeps.
  UnitSet clobbered;  ///< What a call writes, the flags included.
  Reg resultAddress;  ///< Carries the address of a large result. If none, that is the first argument, and is returned.
  Reg vectorArgumentCount;  ///< If set, tells a variadic callee how many vector registers hold arguments.
  Reg linkRegister;         ///< If set, a call leaves the return address here, and otherwise pushes it.
  Reg tailCallScratch;      ///< Holds no argument and survives the epilogue, so it can hold the callee.

  int redZoneBytes = 0;                  ///< How much below the stack pointer a signal handler leaves alone.
  bool floatsOverflowToGeneral = false;  ///< A float that finds no register of its own bank takes a general one.
  bool extendsWordsOnStack = false;      ///< An i32 among the stack arguments is sign-extended to 64 bits.
  /// A variadic function saves its general argument registers just below its stack arguments, and no others.
  bool hasOneVariadicArea = false;

  int returnAddressBytes() const { return linkRegister ? 0 : 8; }
};

/// Everything that shared code may ask about a machine: tables first, then hooks.
class Target {
 public:
  virtual ~Target() = default;

  /// A symbol plus a larger offset might be out of the code's reach.
  static constexpr int64_t maxSymbolOffset = 1 << 24;
  /// Leaves room for the slot's own offset.
  static constexpr int64_t maxSlotOffset = 1 << 28;

  std::string_view name;
  std::string_view march;
  OpcodeTable opcodes;
  RegisterFile registers;
  CallingConvention convention;
  ir::TargetFacts facts;
  const ir::Abi* aggregateAbi = nullptr;
  /// What a prologue may destroy. It may open only a block where none of these is live.
  UnitSet prologueScratch;
  std::vector<Reg> jumpTableScratch;  ///< What a jump through a table destroys.
  std::vector<Reg> atomicScratch;     ///< What an atomic update destroys.
  Reg probeScratch;                   ///< What touching the stack's new pages destroys.
  /// A frame this large is touched at this interval, so that it cannot step over the guard of a thread's stack.
  int64_t probeInterval = 4096;
  /// Whether the processor runs instructions in program order, so that scheduling pays.
  bool isInOrder = false;
  /// The directive for zeroed data so large that it should follow all other data.
  std::string_view largeZeroSection = ".bss";
  uint32_t jumpReach = 0;      ///< In bytes; 0 if a Jump spans any function.
  unsigned loopAlignment = 0;  ///< In bytes; 0 if aligning loops does not pay.
  /// Follows a thread-local symbol to give its offset for a debugger. Empty if the assembler has no way to say that.
  std::string_view threadOffsetSuffix;

  bool hasFlags() const { return opcodes.has(op::Cmp); }
  unsigned widestRegister(Bank bank) const { return bank == Bank::General ? 8 : std::max(facts.vectorBytes, 8U); }

  // Operand forms. The table must already allow an immediate or memory at that position.

  /// Whether the opcode exists in this shape. The verifier itself rules out the shapes that no target has.
  virtual bool acceptsShape(Opcode opcode, Shape shape) const = 0;
  /// `value` is sign-extended from the instruction's width.
  virtual bool acceptsImmediate(Opcode opcode, Shape shape, int64_t value) const = 0;
  /// Whether `opcode` can take this address for an access of `bytes`. How far a slot lies into the frame is no concern.
  virtual bool acceptsAddress(Opcode opcode, unsigned bytes, const Address& address) const = 0;
  /// No dearer than a register move.
  virtual bool isCheap(const Instruction& instruction) const {
    bool addsConstant = (instruction.is(op::Add) || instruction.is(op::Sub)) && instruction[2].isImmediate();
    return addsConstant || (instruction.has(Cheap) && !instruction.mayLoad());
  }
  /// An untied twin of a tied instruction, in no block, or null. The flags must be dead after it.
  virtual Instruction* threeAddressForm(MachineFunction& /*function*/, const Instruction& /*tied*/) const {
    return nullptr;
  }

  // Selection and late lowering.

  virtual void select(const ir::Function& source, MachineFunction& function, bool optimise) const = 0;
  /// Emits real shuffles that define the result of `perm`. A target without vectors needs none.
  virtual void lowerPerm(Builder& /*builder*/, const Instruction& /*perm*/) const {}
  /// Replaces the pseudo-instructions that remain after allocation.
  virtual void expandPseudos(MachineFunction& function) const = 0;

  // Frames.

  /// Completes `layout`, and fills in function.savedRegisters. A frame pointer is first in both lists, and the
  /// return address lies just above it.
  virtual void planFrame(MachineFunction& function, const std::vector<Reg>& toSave, FrameLayout& layout) const = 0;
  virtual void emitPrologue(Builder& builder, const FrameLayout& layout) const = 0;
  virtual void emitEpilogue(Builder& builder, const FrameLayout& layout, bool keepFlags) const = 0;
  /// Gives `instruction` an address based on the stack or frame pointer, whose offset may be too large to encode.
  virtual void setFrameAddress(MachineFunction& /*function*/, Instruction& instruction, const Address& address) const {
    instruction.setAddress(address);
  }

  // Assembly.

  /// Writes one field of an assembly template: the text between its braces.
  virtual void writeField(AssemblyWriter& out, const Instruction& instruction, std::string_view field) const = 0;
  /// The template to use. Most instructions keep the one in the table.
  virtual std::string_view assemblyFor(const Instruction& instruction) const { return instruction.info().assembly; }
  /// How many bytes a conditional branch can span, or 0 if the assembler copes with any distance.
  virtual uint32_t branchReach(const Instruction& /*branch*/) const { return 0; }
  /// An upper bound on the code size, for targets with a branch reach.
  virtual uint32_t encodedBytes(const Instruction& /*instruction*/) const { return 0; }
};

}  // namespace backend
