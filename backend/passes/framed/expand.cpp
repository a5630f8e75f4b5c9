#include "backend/passes/framed/expand.h"

#include "backend/mir/function.h"
#include "backend/mir/target.h"
#include "backend/regalloc/spill_code.h"

namespace backend {

bool runExpand(MachineFunction& function, Context& /*context*/) {
  finishCopies(function);
  for (const Block* block : function.blocks) {
    for (Instruction& instruction : *block) {
      if (instruction.is(op::Undef)) instruction.erase();
    }
  }
  function.target.expandPseudos(function);
  return true;
}

}  // namespace backend
