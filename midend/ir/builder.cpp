#include "midend/ir/builder.h"

#include <array>

#include "midend/ir/assembly.h"

namespace ir {
namespace {

Value* withAccess(Value* instruction, Access access) {
  instruction->access = access;
  return instruction;
}

}  // namespace

void Builder::moveToEnd(Block* block) {
  block_ = block;
  before_ = nullptr;
}

void Builder::moveBefore(Value* instruction) {
  block_ = instruction->block;
  before_ = instruction;
}

Value* Builder::insert(Value* instruction) {
  instruction->location = location;
  if (before_) {
    instruction->insertBefore(before_);
  } else {
    instruction->appendTo(block_);
  }
  return instruction;
}

Value* Builder::make(Op op, Type type, std::initializer_list<Value*> operands, int64_t immediate) {
  Value* instruction = function_.createInstruction(op, type, operands);
  instruction->setImmediate(immediate);
  return insert(instruction);
}

Value* Builder::resize(Value* operand, Type to, bool isSigned) {
  if (operand->type == to) return operand;
  if (operand->type.bits() > to.bits()) return convert(Op::Trunc, operand, to);
  return convert(isSigned ? Op::SExt : Op::ZExt, operand, to);
}

Value* Builder::compare(Predicate predicate, Value* left, Value* right) {
  Value* comparison = make(left->type.isFloat() ? Op::FCmp : Op::ICmp, comparisonType(left->type), {left, right});
  comparison->predicate = predicate;
  return comparison;
}

Value* Builder::select(Value* condition, Value* ifTrue, Value* ifFalse) {
  return make(Op::Select, ifTrue->type, {condition, ifTrue, ifFalse});
}

Value* Builder::phi(Type type) {
  Value* instruction = function_.createInstruction(Op::Phi, type, {});
  if (block_->first()) {
    instruction->insertBefore(block_->first());
  } else {
    instruction->appendTo(block_);
  }
  return instruction;
}

Value* Builder::address(Value* base, std::span<Value* const> indices, std::span<const Dimension> dimensions,
                        int64_t offset) {
  std::vector<Value*> operands{base};
  operands.insert(operands.end(), indices.begin(), indices.end());
  return insert(function_.createAddress(operands, dimensions, offset));
}

Value* Builder::address(Value* base, Value* index, int64_t stride, int64_t offset) {
  return insert(function_.createAddress(std::array{base, index}, std::array{Dimension{stride, 0}}, offset));
}

Value* Builder::load(Type type, Value* from, Access access) {
  return withAccess(make(Op::Load, type, {from}), access);
}

Value* Builder::store(Value* to, Value* value, Access access) {
  return withAccess(make(Op::Store, voidType, {to, value}), access);
}

Value* Builder::fill(Value* to, Value* byte, Value* size, Access access) {
  return withAccess(make(Op::Fill, voidType, {to, byte, size}), access);
}

Value* Builder::copy(Value* to, Value* from, Value* size, Access access) {
  return withAccess(make(Op::Copy, voidType, {to, from, size}), access);
}

Value* Builder::atomicRmw(AtomicOperation operation, Value* at, Value* operand, Ordering ordering) {
  return withAccess(make(Op::AtomicRmw, operand->type, {at, operand}, static_cast<int64_t>(operation)),
                    {.ordering = ordering});
}

Value* Builder::compareExchange(Value* at, Value* expected, Value* desired, Ordering ordering) {
  return withAccess(make(Op::CompareExchange, expected->type, {at, expected, desired}), {.ordering = ordering});
}

Value* Builder::fence(Ordering ordering) {
  return withAccess(make(Op::Fence, voidType, {}), {.ordering = ordering});
}

Value* Builder::stackAllocate(Value* size, uint32_t alignment) {
  Value* instruction = make(Op::StackAllocate, ptr, {size});
  instruction->alignment = alignment;
  return instruction;
}

Value* Builder::prefetch(Value* at, bool isForWrite, unsigned locality) {
  return make(isForWrite ? Op::PrefetchForWrite : Op::Prefetch, voidType, {at}, locality);
}

Value* Builder::assembly(const InlineAssembly* record, std::span<Value* const> operands) {
  std::vector<Type> results = record->resultTypes();
  Value* instruction = function_.createInstruction(Op::Assembly, results.empty() ? voidType : results[0], operands);
  instruction->assembly = record;
  return insert(instruction);
}

Value* Builder::call(Value* callee, const Signature* signature, std::span<Value* const> arguments) {
  std::vector<Value*> operands{callee};
  operands.insert(operands.end(), arguments.begin(), arguments.end());
  Type type = signature->results.empty() ? voidType : signature->results[0];
  Value* instruction = function_.createInstruction(Op::Call, type, operands);
  instruction->signature = signature;
  return insert(instruction);
}

Value* Builder::call(Function* callee, std::span<Value* const> arguments) {
  return call(function_.addressOf(callee), &callee->signature(), arguments);
}

Value* Builder::result(Value* producer, unsigned index) {
  if (index == 0) return producer;
  return make(Op::Result, producer->resultTypes()[index], {producer}, index);
}

Value* Builder::jump(Block* to) {
  return insert(function_.createInstruction(Op::Jump, voidType, {}, std::array{to}));
}

Value* Builder::branch(Value* condition, Block* ifTrue, Block* ifFalse, Hint hint) {
  Value* instruction = function_.createInstruction(Op::Branch, voidType, {&condition, 1}, std::array{ifTrue, ifFalse});
  instruction->hint = hint;
  return insert(instruction);
}

Value* Builder::switchOn(Value* value, std::span<Block* const> successors, std::span<const int64_t> cases) {
  return insert(function_.createSwitch(value, successors, cases));
}

Value* Builder::returnValues(std::span<Value* const> results) {
  return insert(function_.createInstruction(Op::Return, voidType, results));
}

}  // namespace ir
