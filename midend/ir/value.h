#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "midend/ir/op.h"
#include "midend/ir/type.h"
#include "support/location.h"

namespace ir {
class Block;
class Function;
class Value;
struct InlineAssembly;
struct Signature;
struct Symbol;

/// One operand of one instruction. The uses of a value form a linked list.
struct Use {
  Value* value = nullptr;
  Value* user = nullptr;
  Use* next = nullptr;
  Use** link = nullptr;  ///< The pointer that points here.

  void set(Value* newValue);
  unsigned index() const;
  /// Where the value is needed: the user's block, or for a phi the block that it comes from.
  Block* block() const;
};

/// Walks a linked list through `next`. It reads ahead, so the loop's body may unlink the current item (only).
template <typename Item>
class LinkedRange {
 public:
  struct Iterator {
    Item* current;
    Item* following;

    explicit Iterator(Item* item) : current(item), following(item ? item->next : nullptr) {}
    Item* operator*() const { return current; }
    void operator++() { *this = Iterator(following); }
    bool operator!=(const Item* end) const { return current != end; }
  };

  explicit LinkedRange(Item* first, Item* end = nullptr) : first_(first), end_(end) {}
  Iterator begin() const { return Iterator(first_); }
  const Item* end() const { return end_; }

 private:
  Item* first_;
  Item* end_;
};

/// The values that an instruction reads.
struct OperandRange {
  struct Iterator {
    const Use* use;

    Value* operator*() const { return use->value; }
    void operator++() { ++use; }
    bool operator!=(const Iterator& other) const { return use != other.use; }
  };
  std::span<const Use> uses;

  Iterator begin() const { return {uses.data()}; }
  Iterator end() const { return {uses.data() + uses.size()}; }
};

/// One subscript of an Address.
struct Dimension {
  int64_t stride = 1;  ///< In bytes.
  int64_t extent = 0;  ///< If not 0, an access through the address promises 0 <= index < extent.

  bool operator==(const Dimension&) const = default;
};

/// The IR's only kind of node: an instruction and its result, or a leaf such as a constant. op.h says what the
/// operands and fields of each kind mean. Values live in their function's arena; ir::Builder makes them.
class Value {
 public:
  Op op = Op::Const;
  Type type;
  Predicate predicate = Predicate::Eq;
  Op reduction = Op::Add;
  Hint hint = Hint::None;
  Access access;
  bool isShortLoop = false;  ///< On a loop's test: it runs too few times to be worth vectorising or unrolling.
  uint32_t id = 0;           ///< Below Function::valueCount(), for side tables.
  support::Location location;
  uint32_t alignment = 0;  ///< Of a Slot or a StackAllocate.
  union {
    Symbol* symbol = nullptr;
    const Signature* signature;
    Dimension* dimensions;  ///< One for each index.
    int64_t* caseValues;
    const InlineAssembly* assembly;
    uint64_t highBits;
  };

  // Read these; the methods below keep them right.
  Block* block = nullptr;  ///< Null for a leaf, and for an instruction that was erased or not yet inserted.
  Value* previous = nullptr;
  Value* next = nullptr;

  bool is(Op other) const { return op == other; }
  bool isConstant() const { return op == Op::Const; }
  /// Whether this is the integer (or null pointer) `value`, in every lane.
  bool isConstant(int64_t value) const { return op == Op::Const && immediate_ == value && !type.isFloat(); }
  bool isInstruction() const { return !isLeaf(op); }
  bool isErased() const { return isInstruction() && block == nullptr; }

  // The one number that some kinds of value carry, by what it means to each.
  int64_t bits() const { return immediate_; }
  WideBits wideBits() const { return {static_cast<uint64_t>(immediate_), highBits}; }
  unsigned position() const { return static_cast<unsigned>(immediate_); }
  int64_t slotBytes() const { return immediate_; }
  int64_t offset() const { return immediate_; }
  unsigned resultIndex() const { return static_cast<unsigned>(immediate_); }
  unsigned lane() const { return static_cast<unsigned>(immediate_); }
  unsigned sourceOfLane(unsigned lane) const { return immediate_ >> 4 * lane & 15; }
  unsigned half() const { return static_cast<unsigned>(immediate_); }
  unsigned fieldCount() const { return static_cast<unsigned>(immediate_); }
  unsigned locality() const { return static_cast<unsigned>(immediate_); }
  AtomicOperation atomicOperation() const { return static_cast<AtomicOperation>(immediate_); }
  /// Whichever of those it is, for code that makes, prints or compares instructions of every kind.
  int64_t immediate() const { return immediate_; }
  void setImmediate(int64_t value) { immediate_ = value; }

  unsigned operandCount() const { return operandCount_; }
  Value* operand(unsigned index) const { return operands_[index].value; }
  OperandRange operands() const { return {operandUses()}; }
  std::span<Use> operandUses() const { return {operands_, operandCount_}; }
  void setOperand(unsigned index, Value* value) { operands_[index].set(value); }
  void swapOperands(unsigned a = 0, unsigned b = 1);

  LinkedRange<Use> uses() const { return LinkedRange(firstUse_); }
  bool isUsed() const { return firstUse_ != nullptr; }
  bool hasOneUse() const { return firstUse_ != nullptr && firstUse_->next == nullptr; }
  Value* firstUser() const { return firstUse_->user; }
  void replaceAllUsesWith(Value* replacement);

  void insertBefore(Value* position);
  void appendTo(Block* destination);
  void moveBefore(Value* position);
  /// Takes the instruction out of its block and drops its operands. Uses of it must be gone by the end of the pass.
  void erase();
  /// Redirects the uses, then erases.
  void replaceWith(Value* replacement);
  /// Both must be in one block. Amortised constant time.
  bool comesBefore(const Value* other) const;

  // Phis.
  Block* incomingBlock(unsigned index) const { return blocks_[index]; }
  void setIncomingBlock(unsigned index, Block* from) { blocks_[index] = from; }
  /// The position of the entry for `from`, which must exist.
  unsigned incomingIndex(const Block* from) const;
  Value* incomingFrom(const Block* from) const { return operand(incomingIndex(from)); }
  /// The phi must be in a block.
  void addIncoming(Value* value, Block* from);
  /// The last entry takes the place of the removed one.
  void removeIncoming(const Block* from);

  // Terminators. A block may appear more than once. Predecessor lists follow these edits; phis do not.
  std::span<Block* const> successors() const { return {blocks_, successorCount_}; }
  Block* successor(unsigned index) const { return blocks_[index]; }
  void setSuccessor(unsigned index, Block* to);
  void replaceSuccessor(Block* from, Block* to);
  unsigned caseCount() const { return successorCount_ - 1; }
  /// Sign-extended, like a constant.
  int64_t caseValue(unsigned index) const { return caseValues[index]; }

  // Addresses.
  unsigned indexCount() const { return operandCount_ - 1; }
  Value* index(unsigned position) const { return operand(position + 1); }
  Dimension& dimension(unsigned position) const { return dimensions[position]; }

  // Calls.
  unsigned argumentCount() const { return operandCount_ - 1; }
  Value* argument(unsigned position) const { return operand(position + 1); }
  /// Null if the call is indirect, or if its signature does not suit the function that it names.
  Function* calledFunction() const;
  /// Whether this calls a function like setjmp.
  bool returnsTwice() const;

  /// The types of all results of a Call, an Assembly or a LoadInterleaved.
  std::vector<Type> resultTypes() const;

 private:
  friend class Block;
  friend class Function;
  friend struct Use;

  void unlink();
  void link(Block* destination, Value* before);

  int64_t immediate_ = 0;
  Use* firstUse_ = nullptr;
  Use* operands_ = nullptr;
  Block** blocks_ = nullptr;
  uint32_t operandCount_ = 0;
  uint32_t operandCapacity_ = 0;
  uint32_t successorCount_ = 0;
  uint64_t order_ = 0;
};

}  // namespace ir
