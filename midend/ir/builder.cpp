#include "midend/ir/builder.h"

#include <array>

namespace ir {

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

Value* Builder::make(Op op, Type type, std::initializer_list<Value*> operands, int64_t number) {
  Value* instruction = function_.createInstruction(op, type, operands);
  instruction->number = number;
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

Value* Builder::load(Type type, Value* from, bool isVolatile) {
  Value* instruction = make(Op::Load, type, {from});
  instruction->isVolatile = isVolatile;
  return instruction;
}

Value* Builder::store(Value* to, Value* value, bool isVolatile) {
  Value* instruction = make(Op::Store, voidType, {to, value});
  instruction->isVolatile = isVolatile;
  return instruction;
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
  Type type = producer->is(Op::Call) ? producer->signature->results[index] : producer->type;
  return make(Op::Result, type, {producer}, index);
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
