#pragma once

#include <memory_resource>
#include <vector>

#include "backend/mir/condition.h"
#include "backend/mir/opcode.h"
#include "backend/mir/operand.h"
#include "support/location.h"

namespace backend {

/// How an instruction of a prologue or an epilogue changes the frame. The unwind directives are derived from these
/// marks when the assembly is written, so blocks can be moved and copied freely.
struct Unwind {
  enum class Action : uint8_t {
    None,
    Saves,  ///< The callee-saved registers among its operands.
    Restores,
    Links,  ///< Sets one of the stack and frame pointers from the other.
  };

  int32_t stackGrowth = 0;
  Action action = Action::None;

  explicit operator bool() const { return stackGrowth != 0 || action != Action::None; }
  bool operator==(const Unwind&) const = default;
};

/// One machine instruction, made by a Builder and owned by its function. The operands that the opcode table lists
/// come first, results leading; then address registers and fixed registers.
class Instruction {
 public:
  Instruction(const OpcodeInfo& info, Shape shape, std::pmr::memory_resource* arena)
      : operands(arena), shape(shape), info_(&info) {}

  std::pmr::vector<Operand> operands;
  support::Location location;
  Shape shape;
  Condition condition = Condition::None;
  Unwind unwind;
  /// Scratch for the running pass; see numberInstructions.
  uint32_t position = 0;
  /// Of a two-way branch: how often it goes to its first block, from 1 to 99.
  uint8_t takenPercent = 50;

  const OpcodeInfo& info() const { return *info_; }
  Opcode opcode() const { return info_->opcode; }
  bool is(Opcode other) const { return info_->opcode == other; }
  bool has(uint32_t anyOfTraits) const { return info_->has(anyOfTraits); }
  /// For an opcode with the same operands, such as the flag-setting form.
  void setInfo(const OpcodeInfo& info) { info_ = &info; }

  Block* block() const { return block_; }
  Instruction* next() const { return next_; }
  Instruction* previous() const { return previous_; }

  Operand& operator[](size_t index) { return operands[index]; }
  const Operand& operator[](size_t index) const { return operands[index]; }
  /// The register in operand 0 if that is a result, otherwise none.
  Reg result() const { return !operands.empty() && operands[0].isDef ? operands[0].reg : Reg(); }
  /// The index of the input that operand 0 overwrites, or -1.
  int tiedOperand() const { return info_->tiedOperand; }
  bool isTied(size_t index) const { return tiedOperand() >= 0 && (index == 0 || int(index) == tiedOperand()); }
  bool reads(Reg reg) const;
  bool defines(Reg reg) const;

  void addFixedUse(Reg reg, unsigned bytes);
  void addFixedDef(Reg reg, unsigned bytes);

  /// Puts a register or an immediate at a position of the table, with the role and width that the table gives.
  /// Replacing a memory operand drops the address registers.
  void setRegister(unsigned index, Reg reg);
  void setImmediate(unsigned index, int64_t value);

  bool hasAddress() const { return memoryOperand_ >= 0; }
  /// The index of the Memory operand, or -1.
  int memoryOperand() const { return memoryOperand_; }
  Address address() const;
  const MemoryFacts& facts() const { return address_->facts; }
  Anchor anchor() const { return address_->anchor; }
  /// Makes operand `index` a Memory operand, or changes the address of the one that is there.
  void setAddress(unsigned index, const Address& address);
  void setAddress(const Address& address) { setAddress(memoryOperand_, address); }
  unsigned accessBytes() const;

  // A call is not counted as a load or a store: test `has(Calls)` as well.
  bool mayLoad() const { return hasAddress() && !has(NoAccess) && (!has(Stores) || has(Updates)); }
  bool mayStore() const { return has(Stores); }
  bool isVolatile() const { return hasAddress() && address_->facts.isVolatile; }
  bool isTerminator() const { return has(Terminator); }
  bool isTwoWayBranch() const { return isTerminator() && condition != Condition::None; }

  /// Of a two-way branch: the block for a condition that holds, or does not.
  Block*& branchTarget(bool holds) { return operands[info_->specCount - (holds ? 2 : 1)].block; }
  Block* branchTarget(bool holds) const { return operands[info_->specCount - (holds ? 2 : 1)].block; }

  // Of a phi.
  size_t incomingCount() const { return operands.size() / 2; }
  Operand& incomingValue(size_t index) { return operands[1 + 2 * index]; }
  const Operand& incomingValue(size_t index) const { return operands[1 + 2 * index]; }
  Block* incomingBlock(size_t index) const { return operands[2 + 2 * index].block; }
  void addIncoming(Reg value, Block* from);

  /// Takes it out of its block. It can be inserted again until the pass ends.
  void erase();

 private:
  friend class Block;
  friend class MachineFunction;

  static constexpr Address noAddress = {};

  void dropAddress();

  int8_t memoryOperand_ = -1;
  const OpcodeInfo* info_;
  Block* block_ = nullptr;
  Instruction* previous_ = nullptr;
  Instruction* next_ = nullptr;
  /// Without its registers. It lies in the arena and never changes, which keeps instructions without one small.
  const Address* address_ = &noAddress;
};

/// `value` as an immediate of an instruction that is `bytes` wide.
constexpr int64_t signExtended(int64_t value, unsigned bytes) {
  unsigned unused = bytes == 0 || bytes >= 8 ? 0 : 64 - 8 * bytes;
  return static_cast<int64_t>(static_cast<uint64_t>(value) << unused) >> unused;
}

constexpr uint64_t zeroExtended(int64_t value, unsigned bytes) {
  return bytes >= 8 ? value : value & ((uint64_t{1} << 8 * bytes) - 1);
}

constexpr bool fitsInt32(int64_t value) {
  return value == signExtended(value, 4);
}

constexpr uint64_t alignedUp(uint64_t value, uint64_t alignment) {
  return (value + alignment - 1) / alignment * alignment;
}

}  // namespace backend
