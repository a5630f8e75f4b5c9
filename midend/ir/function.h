#pragma once

#include <memory>
#include <memory_resource>
#include <optional>
#include <string_view>
#include <vector>

#include "midend/ir/symbol.h"
#include "midend/ir/value.h"

namespace support {
class Graph;
}

namespace ir {
class DebugValues;
class Module;

/// The phis at the start of a block. It ends at whatever is no phi, so the loop's body may change what follows them.
struct PhiRange {
  struct End {};
  struct Iterator : LinkedRange<Value>::Iterator {
    bool operator!=(End /*end*/) const { return current != nullptr && current->is(Op::Phi); }
  };
  Value* first;

  Iterator begin() const { return {LinkedRange(first).begin()}; }
  End end() const { return {}; }
};

/// Phis, then other instructions, then one terminator.
class Block {
 public:
  Block(Function& owner, uint32_t blockId, std::pmr::memory_resource* arena)
      : function(owner), id(blockId), predecessors_(arena) {}

  Function& function;
  uint32_t id;  ///< Its position in Function::blocks().

  Value* first() const { return first_; }
  Value* last() const { return last_; }
  /// Null while the block is unfinished.
  Value* terminator() const { return last_ && isTerminator(last_->op) ? last_ : nullptr; }
  Value* firstNonPhi() const;
  bool hasPhis() const { return first_ && first_->is(Op::Phi); }

  LinkedRange<Value> instructions() const { return LinkedRange(first_); }
  PhiRange phis() const { return {first_}; }

  /// May name a block more than once.
  std::span<Block* const> successors() const { return last_ ? last_->successors() : std::span<Block* const>(); }
  /// Names each block once.
  const std::pmr::vector<Block*>& predecessors() const { return predecessors_; }
  Block* onlyPredecessor() const { return predecessors_.size() == 1 ? predecessors_[0] : nullptr; }

 private:
  friend class Function;
  friend class Value;

  void addPredecessor(Block* block);
  void removePredecessor(Block* block);
  void numberInstructions();

  Value* first_ = nullptr;
  Value* last_ = nullptr;
  std::pmr::vector<Block*> predecessors_;
  bool isNumbered_ = false;
};

/// A declared or defined function.
class Function : public Symbol {
 public:
  Function(Module& owner, std::string functionName, const Signature* functionSignature);
  Function(const Function&) = delete;
  Function& operator=(const Function&) = delete;
  ~Function();

  Module& module;
  support::Location location;
  Effects effects;
  bool hasInlineHint = false;
  bool isNeverInlined = false;
  bool isAlwaysInlined = false;
  bool isCold = false;
  bool isHot = false;
  bool isThreaded = false;  ///< Made by `parallelise`: other threads run it at once, on the same arrays.
  uint32_t alignment = 1;   ///< The least that its code must have.
  /// Set if it runs before or after `main`. Low priorities run first before it, and last after it.
  std::optional<uint16_t> constructorPriority;
  std::optional<uint16_t> destructorPriority;
  static constexpr uint16_t defaultPriority = 65535;
  Range resultRange;
  std::vector<ParameterFacts> parameterFacts;  ///< By parameter.
  std::unique_ptr<DebugValues> debug;          ///< Null without -g.
  /// The passes that have found nothing to do since the last normalize(), and so need not look again.
  std::vector<std::string_view> idlePasses;

  const Signature& signature() const { return *signature_; }
  const std::vector<Value*>& parameters() const { return parameters_; }
  /// Gives the function a new signature, in which parameter i is the old parameter `kept[i]`.
  void keepParameters(const Signature* newSignature, std::span<const unsigned> kept);

  bool hasBody() const { return !blocks_.empty(); }
  /// Whether it names a function like setjmp, so that control may come back to a call along no edge of its graph.
  bool callsReturnsTwice() const;
  Block* entry() const { return blocks_.front(); }
  /// The entry is first and has no predecessors. After normalize(), all are reachable and in reverse postorder.
  const std::vector<Block*>& blocks() const { return blocks_; }
  Block* createBlock();
  /// A snapshot of the control-flow graph, by block id, with edges in the order of successors.
  support::Graph graph() const;

  const std::vector<Value*>& slots() const { return slots_; }
  Value* createSlot(int64_t bytes, unsigned alignment);

  /// Equal constants are one Value. Bits beyond the type's width are ignored. Of f80 and f128 this makes only zero.
  Value* constant(Type type, int64_t bits);
  Value* wideConstant(Type type, WideBits bits);
  /// Of any floating type.
  Value* floatConstant(Type type, double value);
  Value* addressOf(Symbol* target);
  /// What addressOf has given and something uses, in no particular order.
  std::vector<Value*> usedSymbols() const;

  /// These make an instruction that is in no block yet. Most code uses ir::Builder instead.
  Value* createInstruction(Op op, Type type, std::span<Value* const> operands, std::span<Block* const> successors = {});
  Value* createAddress(std::span<Value* const> operands, std::span<const Dimension> dimensions, int64_t offset);
  Value* createSwitch(Value* value, std::span<Block* const> successors, std::span<const int64_t> cases);
  /// A copy of `original`, which may be in another function, with other operands and successors. A phi starts empty.
  Value* createCopy(const Value& original, std::span<Value* const> operands, std::span<Block* const> successors = {});

  uint32_t valueCount() const { return valueCount_; }
  /// As of the last normalize().
  uint32_t instructionCount() const { return instructionCount_; }

  /// Drops unreachable blocks and unused leaves, then makes block order, ids, predecessor order and use order depend
  /// on nothing but what the text form shows. Runs after every pass that changes the function.
  void normalize();
  /// If many values have been erased, moves the rest side by side in program order, which makes a walk over a large
  /// function several times quicker. For between passes, straight after normalize(): all pointers to values go stale.
  void compact();

 private:
  friend class Block;
  friend class Value;
  struct Storage;

  void* allocate(size_t bytes);
  template <typename Item>
  Item* allocateArray(size_t count) {
    return static_cast<Item*>(allocate(count * sizeof(Item)));  // NOLINT(bugprone-sizeof-expression)
  }
  Value* createValue(Op op, Type type);
  void noteEdgesChanged();
  void orderBlocks();
  void renumberValues();
  Value* copyToArena(const Value& original);
  void redirectTo(std::span<Value* const> copies);

  const Signature* signature_;
  std::unique_ptr<Storage> storage_;
  std::vector<Value*> parameters_;
  std::vector<Value*> slots_;
  std::vector<Block*> blocks_;
  uint32_t valueCount_ = 0;
  uint32_t instructionCount_ = 0;
};

inline Function* asFunction(Symbol* symbol) {
  return symbol->isFunction ? static_cast<Function*>(symbol) : nullptr;
}

}  // namespace ir
