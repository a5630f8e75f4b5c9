#include "backend/passes/ssa/lower_perm.h"

#include "backend/mir/builder.h"
#include "backend/mir/target.h"

namespace backend {

bool runLowerPerm(MachineFunction& function, Context& /*context*/) {
  bool changed = false;
  for (const Block* block : function.blocks) {
    for (Instruction& instruction : *block) {
      if (instruction.is(op::AnyOrder)) {
        instruction.setInfo(function.target.opcodes[op::Copy]);
        instruction.shape.lane = 0;
        changed = true;
      }
      if (!instruction.is(op::Perm)) continue;
      Builder builder(function, instruction);
      function.target.lowerPerm(builder, instruction);
      instruction.erase();
      changed = true;
    }
  }
  return changed;
}

}  // namespace backend
