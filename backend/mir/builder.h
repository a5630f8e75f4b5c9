#pragma once

#include <initializer_list>

#include "backend/mir/function.h"

namespace backend {

/// An operand as a Builder takes it: a register, an integer, an address or a block. The opcode table supplies its
/// role and width. A ready-made Operand is used as it is.
struct Input {
  // NOLINTBEGIN(google-explicit-constructor)
  Input(Reg reg) : operand(Operand::use(reg, 0)) {}
  Input(int64_t value) : operand(Operand::immediate(value)) {}
  Input(int value) : operand(Operand::immediate(value)) {}
  Input(unsigned value) : operand(Operand::immediate(value)) {}
  Input(Block* block) : operand(Operand::target(block)) {}
  Input(const Operand& operand) : operand(operand) {}
  Input(const Address& address) : address(address) { operand.kind = Operand::Kind::Memory; }
  // NOLINTEND(google-explicit-constructor)

  Operand operand;
  Address address;
};

/// Makes instructions and inserts them at a position:
///
///     Builder builder(function, user);                       // before `user`, with its source location
///     Reg sum = builder.compute(op::Add, 4, {left, 12});     // %sum = add.32 %left, 12
///     builder.emit(op::Store, 4, {Address::at(base, 8), sum});
class Builder {
 public:
  Builder(MachineFunction& function, Instruction& before)
      : function(function), location(before.location), block_(before.block()), before_(&before) {}
  /// A null `before` appends to the block.
  Builder(MachineFunction& function, Block* block, Instruction* before = nullptr)
      : function(function), block_(block), before_(before) {}

  MachineFunction& function;
  support::Location location;

  void moveTo(Block* block, Instruction* before = nullptr) {
    block_ = block;
    before_ = before;
  }
  Block* block() const { return block_; }

  /// `operands` are those of the opcode table, results included.
  Instruction* emit(Opcode opcode, Shape shape, std::initializer_list<Input> operands,
                    Condition condition = Condition::None);
  /// Likewise with a new virtual register as the result. Where the table allows either bank, it is the bank of the
  /// first register input.
  Reg compute(Opcode opcode, Shape shape, std::initializer_list<Input> inputs, Condition condition = Condition::None);
  /// Likewise with a result of the given class, whose size is the shape.
  Reg computeAs(RegClass regClass, Opcode opcode, std::initializer_list<Input> inputs);

  /// Loads a vector, or a float, with these bytes from the constant pool.
  Reg loadConstant(const std::string& bytes);

  Instruction* copy(Reg to, Reg from, Shape shape) { return emit(op::Copy, shape, {to, from}); }
  Instruction* jump(Block* to) { return emit(op::Jump, {}, {to}); }
  Instruction* branch(Condition condition, Block* ifTrue, Block* ifFalse) {
    return emit(op::Branch, {}, {ifTrue, ifFalse}, condition);
  }
  Instruction* insert(Instruction* instruction);

 private:
  Instruction* build(Opcode opcode, Shape shape, Reg result, std::initializer_list<Input> inputs, Condition condition);

  Block* block_;
  Instruction* before_;
};

inline Shape shapeOf(RegClass regClass) {
  return {regClass.bytes, 0, regClass.count};
}

}  // namespace backend
