// The last rewrite for AArch64: wide constants become `mov` and `movk`.
#include "backend/aarch64/immediates.h"
#include "backend/aarch64/opcodes.h"
#include "backend/aarch64/target.h"
#include "backend/mir/builder.h"

namespace backend::aarch64 {

void ArmTarget::expandPseudos(MachineFunction& function) const {
  for (const Block* block : function.blocks) {
    for (Instruction& instruction : *block) {
      if (!instruction.is(op::Imm)) continue;
      ConstantRecipe recipe = recipeFor(instruction[1].value, instruction.shape.bytes);
      instruction.setImmediate(1, recipe.first);
      Builder builder(function, instruction.block(), instruction.next());
      builder.location = instruction.location;
      for (auto [bits, shift] : recipe.patches) {
        builder.emit(Movk, instruction.shape, {instruction[0], instruction.result(), int{bits}, shift});
      }
    }
  }
}

}  // namespace backend::aarch64
