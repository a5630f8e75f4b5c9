#include "backend/passes/leaving_ssa/two_address/tuples.h"

#include "backend/mir/builder.h"
#include "backend/mir/context.h"

namespace backend {
namespace {

class TupleLowering {
 public:
  TupleLowering(MachineFunction& function, const Context& context) : function_(function), context_(context) {}

  void run() {
    for (const Block* block : function_.blocks) {
      for (Instruction& instruction : *block) {
        if (instruction.is(op::Tuple) || instruction.is(op::Insert)) work_.push_back(&instruction);
      }
    }
    if (work_.empty()) return;
    survey();
    for (Instruction* instruction : work_) {
      if (instruction->is(op::Insert)) {
        lowerInsert(*instruction);
      } else if (!context_.optimise || !mergeExtracts(*instruction)) {
        lowerTuple(*instruction);
      }
      instruction->erase();
    }
  }

 private:
  struct Register {
    Instruction* definition = nullptr;
    unsigned definitions = 0;
    unsigned uses = 0;
  };

  void survey() {
    registers_.resize(function_.registerCount());
    for (const Block* block : function_.blocks) {
      for (Instruction& instruction : *block) {
        for (const Operand& operand : instruction.operands) {
          if (!operand.isVirtual()) continue;
          Register& entry = registers_[operand.reg.index()];
          ++(operand.isDef ? entry.definitions : entry.uses);
          if (operand.isDef) entry.definition = &instruction;
        }
      }
    }
  }

  Instruction* onlyDefinition(const Operand& operand) const {
    if (!operand.isVirtual() || registers_[operand.reg.index()].definitions != 1) return nullptr;
    return registers_[operand.reg.index()].definition;
  }

  void copyToPart(Instruction& before, unsigned part, const Operand& value, bool isFirstWrite) {
    Operand destination = Operand::def(before.result(), before.shape.bytes);
    destination.part = part;
    destination.isUndefined = isFirstWrite;
    Builder(function_, before).emit(op::Copy, before.shape.bytes, {destination, value});
  }

  void lowerTuple(Instruction& tuple) {
    bool isFirstWrite = true;
    for (unsigned part = 0; part < tuple.shape.count; ++part) {
      const Operand& value = tuple[part + 1];
      const Instruction* definition = onlyDefinition(value);
      if (value.isUndefined || (definition != nullptr && definition->is(op::Undef))) continue;
      copyToPart(tuple, part, value, isFirstWrite);
      isFirstWrite = false;
    }
    if (isFirstWrite) Builder(function_, tuple).emit(op::Undef, tuple.shape, {tuple[0]});
    context_.count("two-address.tuple");
  }

  void lowerInsert(Instruction& insert) {
    Builder(function_, insert).emit(op::Copy, Shape(insert.shape.bytes, 0, insert.shape.count), {insert[0], insert[1]});
    copyToPart(insert, insert[3].value, insert[2], false);
    context_.count("two-address.insert");
  }

  /// The operand for the part of a tuple that `value` is copied from, in this block and for this use alone.
  const Operand* extractedPart(const Instruction& tuple, const Operand& value) const {
    const Instruction* copy = onlyDefinition(value);
    if (copy == nullptr || !copy->is(op::Copy) || copy->block() != tuple.block() ||
        registers_[value.reg.index()].uses != 1) {
      return nullptr;
    }
    return onlyDefinition((*copy)[1]) != nullptr && (*copy)[1].bytes == tuple.shape.bytes ? &(*copy)[1] : nullptr;
  }

  bool mergeExtracts(Instruction& tuple) {
    const Operand* first = extractedPart(tuple, tuple[1]);
    if (first == nullptr || registers_[first->reg.index()].uses != tuple.shape.count) return false;
    for (unsigned part = 1; part < tuple.shape.count; ++part) {
      const Operand* source = extractedPart(tuple, tuple[part + 1]);
      if (source == nullptr || source->reg != first->reg || source->part != first->part + part) return false;
    }
    Operand source = *first;
    source.count = tuple.shape.count;
    Builder(function_, tuple).emit(op::Copy, Shape(tuple.shape.bytes, 0, tuple.shape.count), {tuple[0], source});
    for (unsigned part = 0; part < tuple.shape.count; ++part) onlyDefinition(tuple[part + 1])->erase();
    context_.count("two-address.merge-extracts");
    return true;
  }

  MachineFunction& function_;
  const Context& context_;
  std::vector<Instruction*> work_;
  std::vector<Register> registers_;
};

}  // namespace

void lowerTuples(MachineFunction& function, const Context& context) {
  TupleLowering(function, context).run();
}

}  // namespace backend
