#include "midend/ir/abi.h"

#include "midend/ir/builder.h"

namespace ir {

std::vector<Piece> Aggregate::words() const {
  std::vector<Piece> pieces;
  for (uint32_t offset = 0; offset < size; offset += 8) {
    pieces.push_back({offset, std::min<uint32_t>(8, size - offset), false});
  }
  return pieces;
}

Value* takeFromStack(Builder& builder, Value* cursor, uint64_t size, uint32_t alignment) {
  Value* argument = builder.load(ptr, cursor);
  if (alignment > 8) {
    Value* negated = builder.binary(Op::Sub, builder.constant(i64, 0), builder.convert(Op::PtrToInt, argument, i64));
    argument = builder.address(argument, builder.binaryWith(Op::And, negated, 15), 1);
  }
  builder.store(cursor, builder.offset(argument, static_cast<int64_t>((size + 7) / 8 * 8)));
  return argument;
}

Value* takeFromRegistersOrStack(Builder& builder, Value* fits, const std::function<Value*()>& fromRegisters,
                                const std::function<Value*()>& fromStack) {
  Function& function = builder.function();
  Block* inRegisters = function.createBlock();
  Block* onStack = function.createBlock();
  Block* after = function.createBlock();
  builder.branch(fits, inRegisters, onStack);
  builder.moveToEnd(after);
  Value* address = builder.phi(ptr);
  for (Block* block : {inRegisters, onStack}) {
    builder.moveToEnd(block);
    address->addIncoming(block == inRegisters ? fromRegisters() : fromStack(), block);
    builder.jump(after);
  }
  builder.moveToEnd(after);
  return address;
}

}  // namespace ir
