#pragma once

#include <initializer_list>

#include "midend/ir/function.h"

namespace ir {

/// Makes instructions at one place in a function. It folds nothing: what you ask for is what you get.
class Builder {
 public:
  explicit Builder(Function& function) : function_(function) {}
  /// Appends to the block.
  explicit Builder(Block* block, support::Location at = {}) : location(at), function_(block->function), block_(block) {}
  /// Inserts before the instruction, and takes its location.
  explicit Builder(Value* before)
      : location(before->location), function_(before->block->function), block_(before->block), before_(before) {}

  /// Given to every new instruction.
  support::Location location;

  Function& function() const { return function_; }
  Block* block() const { return block_; }
  void moveToEnd(Block* block);
  void moveBefore(Value* instruction);

  Value* constant(Type type, int64_t bits) { return function_.constant(type, bits); }

  Value* binary(Op op, Value* left, Value* right) { return make(op, left->type, {left, right}); }
  /// The constant takes the type of `left`.
  Value* binaryWith(Op op, Value* left, int64_t right) { return binary(op, left, constant(left->type, right)); }
  Value* unary(Op op, Value* operand) { return make(op, operand->type, {operand}); }
  Value* convert(Op op, Value* operand, Type to) { return make(op, to, {operand}); }
  /// Truncates or extends an integer, or returns it if it already has the type.
  Value* resize(Value* operand, Type to, bool isSigned);
  /// ICmp or FCmp, by the operands' type.
  Value* compare(Predicate predicate, Value* left, Value* right);
  Value* select(Value* condition, Value* ifTrue, Value* ifFalse);
  /// An empty phi at the start of the block, wherever the builder stands in it.
  Value* phi(Type type);

  Value* address(Value* base, std::span<Value* const> indices, std::span<const Dimension> dimensions, int64_t offset);
  Value* address(Value* base, Value* index, int64_t stride, int64_t offset = 0);
  Value* offset(Value* base, int64_t bytes) { return address(base, std::span<Value* const>(), {}, bytes); }
  Value* load(Type type, Value* from, Access access = {});
  Value* store(Value* to, Value* value, Access access = {});
  Value* fill(Value* to, Value* byte, Value* size, Access access = {});
  Value* copy(Value* to, Value* from, Value* size, Access access = {});
  Value* atomicRmw(AtomicOperation operation, Value* at, Value* operand, Ordering ordering);
  /// `ordering` covers both success and failure.
  Value* compareExchange(Value* at, Value* expected, Value* desired, Ordering ordering);
  Value* fence(Ordering ordering);

  Value* lifetimeStart(Value* slot) { return make(Op::LifetimeStart, voidType, {slot}); }
  Value* lifetimeEnd(Value* slot) { return make(Op::LifetimeEnd, voidType, {slot}); }
  Value* stackAllocate(Value* size, uint32_t alignment);
  Value* stackSave() { return make(Op::StackSave, ptr, {}); }
  Value* stackRestore(Value* saved) { return make(Op::StackRestore, voidType, {saved}); }

  Value* trap() { return make(Op::Trap, voidType, {}); }
  Value* prefetch(Value* at, bool isForWrite, unsigned locality);
  Value* frameAddress() { return make(Op::FrameAddress, ptr, {}); }
  Value* returnAddress() { return make(Op::ReturnAddress, ptr, {}); }
  /// The record comes from Module::keepAssembly.
  Value* assembly(const InlineAssembly* record, std::span<Value* const> operands);

  Value* call(Value* callee, const Signature* signature, std::span<Value* const> arguments);
  /// With the function's own signature, so not for variadic calls.
  Value* call(Function* callee, std::span<Value* const> arguments);
  /// Result `index` of the call, assembly or interleaved load that was just made. Result 0 is the producer itself.
  Value* result(Value* producer, unsigned index);

  Value* jump(Block* to);
  Value* branch(Value* condition, Block* ifTrue, Block* ifFalse, Hint hint = Hint::None);
  /// `successors` is the default, then one block for each case.
  Value* switchOn(Value* value, std::span<Block* const> successors, std::span<const int64_t> cases);
  Value* returnValues(std::span<Value* const> results);
  Value* unreachable() { return make(Op::Unreachable, voidType, {}); }

  /// Any instruction that has only operands and an immediate.
  Value* make(Op op, Type type, std::initializer_list<Value*> operands, int64_t immediate = 0);
  /// Places an instruction from one of Function's create methods.
  Value* insert(Value* instruction);

 private:
  Function& function_;
  Block* block_ = nullptr;
  Value* before_ = nullptr;
};

}  // namespace ir
