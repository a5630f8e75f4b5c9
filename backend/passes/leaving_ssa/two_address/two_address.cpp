#include "backend/passes/leaving_ssa/two_address/two_address.h"

#include <algorithm>

#include "backend/mir/builder.h"
#include "backend/mir/context.h"
#include "backend/mir/target.h"
#include "backend/passes/leaving_ssa/two_address/avoid_copies.h"
#include "backend/passes/leaving_ssa/two_address/tuples.h"

namespace backend {
namespace {

void tie(MachineFunction& function, Instruction& instruction, const Context& context) {
  Reg result = instruction.result();
  Operand input = instruction[instruction.tiedOperand()];
  if (input.reg == result) return;
  if (!input.isUndefined) {
    // If another input is the result already, the copy would destroy it: work in a new register instead.
    if (instruction.reads(result)) {
      Operand finalResult = instruction[0];
      result = instruction[0].reg = function.newRegister({function.bankOf(result), finalResult.bytes});
      Builder(function, instruction.block(), instruction.next())
          .emit(op::Copy, finalResult.bytes, {finalResult, result});
    }
    Builder(function, instruction).emit(op::Copy, input.bytes, {result, input});
    context.count("two-address.copy");
  }
  for (unsigned index = 1; index < instruction.info().specCount; ++index) {
    Operand& operand = instruction[index];
    if (int(index) == instruction.tiedOperand() || (operand == input && !instruction[0].isEarly)) {
      operand.reg = result;
      operand.part = 0;
    }
  }
}

bool hasTies(const MachineFunction& function) {
  return std::ranges::any_of(function.blocks, [](const Block* block) {
    for (const Instruction& instruction : *block) {
      if (instruction.tiedOperand() >= 0) return true;
    }
    return false;
  });
}

}  // namespace

bool runTwoAddress(MachineFunction& function, Context& context) {
  if (function.target.opcodes.has(op::Tuple)) lowerTuples(function, context);
  if (!hasTies(function)) return true;
  if (context.optimise) avoidTiedCopies(function, context);
  for (const Block* block : function.blocks) {
    for (Instruction& instruction : *block) {
      if (instruction.tiedOperand() >= 0) tie(function, instruction, context);
    }
  }
  return true;
}

}  // namespace backend
