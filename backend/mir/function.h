#pragma once

#include <deque>
#include <map>
#include <memory>
#include <memory_resource>
#include <string>
#include <vector>

#include "backend/mir/instruction.h"

namespace backend {

class MachineModule;
class Target;
struct DebugValues;

/// How far a function has come. Each form keeps the promises of the one before, apart from single definitions.
enum class Form : uint8_t {
  Ssa,       ///< Each virtual register has one definition, which dominates its uses.
  NoPhis,    ///< Phis have become copies, and `widen` is gone.
  Tied,      ///< Each tied input is the same register as its result.
  Physical,  ///< No virtual registers.
  Framed,    ///< The prologue and the epilogues exist, and slots are offsets from the stack pointer.
  Final,     ///< No pseudo-instructions.
};

std::string_view nameOf(Form form);

/// Walks a block. The loop's body may erase or move the instruction it was given, but not the following one.
template <bool Forward>
class InstructionIterator {
 public:
  explicit InstructionIterator(Instruction* at) { moveTo(at); }

  Instruction& operator*() const { return *current_; }
  void operator++() { moveTo(following_); }
  bool operator==(const InstructionIterator& other) const { return current_ == other.current_; }
  InstructionIterator begin() const { return *this; }
  static InstructionIterator end() { return InstructionIterator(nullptr); }

 private:
  void moveTo(Instruction* at) {
    current_ = at;
    following_ = at == nullptr ? nullptr : Forward ? at->next() : at->previous();
  }

  Instruction* current_;
  Instruction* following_;
};

/// Phis, then ordinary instructions, then one terminator.
class Block {
 public:
  explicit Block(std::pmr::memory_resource* arena) : predecessors(arena), successors(arena) {}

  /// Its place in MachineFunction::blocks, for side tables.
  uint32_t index = 0;
  /// Each neighbour once. Derived from the terminators by MachineFunction::updateCfg.
  std::pmr::vector<Block*> predecessors;
  std::pmr::vector<Block*> successors;

  /// Requests to the frame pass: the prologue opens this block, or an epilogue precedes its terminator. With no
  /// request, the prologue opens the function and an epilogue precedes each return and tail call.
  bool savesFrame = false;
  bool restoresFrame = false;
  bool isAligned = false;

  Instruction* first() const { return first_; }
  Instruction* last() const { return last_; }
  Instruction* terminator() const { return last_; }
  Instruction* firstNonPhi() const;
  size_t size() const { return size_; }

  InstructionIterator<true> begin() const { return InstructionIterator<true>(first_); }
  static InstructionIterator<true> end() { return InstructionIterator<true>::end(); }
  InstructionIterator<false> reversed() const { return InstructionIterator<false>(last_); }

  /// Moves `instruction`, from wherever it is, to just before `position`; null means the end.
  void insert(Instruction* position, Instruction* instruction);
  void remove(Instruction* instruction);

 private:
  Instruction* first_ = nullptr;
  Instruction* last_ = nullptr;
  size_t size_ = 0;
};

struct Slot {
  enum class Kind : uint8_t {
    Local,     ///< A variable; pointers to it may exist.
    Spill,     ///< Only ever named directly.
    Incoming,  ///< `offset` bytes into the stack arguments; if negative, just below them.
    Guard,     ///< The stack protector's word, which lies above every other slot.
  };

  Kind kind = Kind::Local;
  uint64_t size = 0;
  /// The frame gives at most 16. For more it adds room, and the code rounds the slot's address up.
  uint32_t alignment = 1;
  int64_t offset = 0;
};

struct SavedRegister {
  Reg reg;
  int32_t offset = 0;  ///< From the stack pointer's value before the call.
};

class MachineFunction {
 public:
  MachineFunction(MachineModule& module, SymbolId symbol);
  MachineFunction(const MachineFunction&) = delete;
  MachineFunction& operator=(const MachineFunction&) = delete;
  ~MachineFunction();

  MachineModule& module;
  const Target& target;
  SymbolId symbol;
  Form form = Form::Ssa;
  /// In layout order. The first is the entry, which has no predecessor. Call updateCfg after changing it.
  std::vector<Block*> blocks;
  std::vector<Slot> slots;
  std::vector<std::string> constants;  ///< The bytes of each entry in the constant pool.
  std::vector<std::string> assembly;   ///< The finished text of each inline assembly statement.
  uint32_t outgoingBytes = 0;          ///< Stack arguments of calls, at the bottom of the frame.
  std::vector<SavedRegister> savedRegisters;
  bool hasFramePointer = false;
  bool movesStackPointer = false;      ///< Within its body. It then has a frame pointer, and reaches its slots by that.
  bool isReentered = false;            ///< It calls a function like setjmp, so its frame must stay until it returns.
  std::unique_ptr<DebugValues> debug;  ///< Null without -g.

  const std::string& name() const;
  Block* entry() const { return blocks.front(); }

  /// Appends an empty block.
  Block* newBlock();
  /// Renumbers the blocks and derives their edges from the terminators, in linear time. Leaves phis alone.
  void updateCfg();
  /// If many instructions have been erased, moves the others next to each other in layout order, which makes a walk
  /// of a large function several times quicker. No pointer to an instruction survives, so call it between passes.
  void compact();

  /// An instruction with no operands, in no block. Most code uses a Builder instead.
  Instruction* newInstruction(Opcode opcode, Shape shape);
  Instruction* clone(const Instruction& original);

  Reg newRegister(RegClass regClass);
  uint32_t registerCount() const { return classes_.size(); }
  RegClass classOf(Reg virtualReg) const { return classes_[virtualReg.index()]; }
  void setClass(Reg virtualReg, RegClass regClass) { classes_[virtualReg.index()] = regClass; }
  Bank bankOf(Reg reg) const { return reg.isVirtual() ? classOf(reg).bank : reg.bank(); }
  /// Whether a result writes only part of a virtual tuple and keeps the rest, which counts as reading it.
  bool keepsOtherParts(const Operand& def) const {
    return def.isVirtual() && !def.isUndefined && def.count < classOf(def.reg).count;
  }

  SlotId newSlot(const Slot& slot);
  /// Finds or adds an entry of the constant pool.
  ConstantId constantFor(const std::string& bytes);

 private:
  using Arena = std::pmr::monotonic_buffer_resource;

  std::unique_ptr<Arena> arena_ = std::make_unique<Arena>();
  size_t instructionsInArena_ = 0;  ///< Erased ones included.
  /// Blocks and their edges lie apart from the instructions, so that a walk of the graph touches little memory.
  Arena blockArena_;
  std::pmr::deque<Block> blockStorage_{&blockArena_};
  std::vector<RegClass> classes_;
  std::map<std::string, ConstantId> constantIds_;
};

/// Sets each Instruction::position, rising through the function in layout order from 1 in steps of `step`.
void numberInstructions(const MachineFunction& function, uint32_t step = 1);

}  // namespace backend
