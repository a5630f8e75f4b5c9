// The last rewrites for x86-64: zeroing with `xor`, and `vzeroupper`.
#include <algorithm>

#include "backend/analysis/physical_liveness.h"
#include "backend/mir/builder.h"
#include "backend/x86_64/opcodes.h"
#include "backend/x86_64/target.h"

namespace backend::x86_64 {
namespace {

constexpr unsigned ymmBytes = 32;

/// `xor` is shorter and faster than moving a zero, but it destroys the flags.
void zeroWithXor(MachineFunction& function, std::span<Instruction* const> zeros) {
  PhysicalLiveness liveness(function);
  for (Instruction* zero : zeros) {
    if (liveness.isLiveAfter(*zero, UnitSet::flags())) continue;
    Builder(function, *zero).emit(Zero, zero->shape, {(*zero)[0]});
    zero->erase();
  }
}

bool writesYmm(const Instruction& instruction) {
  auto isYmm = [](const Operand& operand) { return operand.isDef && operand.bytes == ymmBytes; };
  return std::ranges::any_of(instruction.operands, isYmm);
}

bool leavesFunction(const Instruction& instruction) {
  return instruction.has(Calls) || instruction.is(op::Return) || instruction.is(op::TailCall);
}

/// Whether the upper half of some ymm register may be in use after `instruction`.
bool isDirtyAfter(const Instruction& instruction, bool wasDirty) {
  return !leavesFunction(instruction) && (wasDirty || writesYmm(instruction));
}

/// Other code may use the older SSE encodings, which are slow while any upper half is in use.
void clearUpperHalves(MachineFunction& function) {
  std::vector<bool> isDirtyOnEntry(function.blocks.size());
  std::vector<Block*> worklist = function.blocks;
  while (!worklist.empty()) {
    const Block* block = worklist.back();
    worklist.pop_back();
    bool isDirty = isDirtyOnEntry[block->index];
    for (const Instruction& instruction : *block) isDirty = isDirtyAfter(instruction, isDirty);
    for (Block* successor : block->successors) {
      if (!isDirty || isDirtyOnEntry[successor->index]) continue;
      isDirtyOnEntry[successor->index] = true;
      worklist.push_back(successor);
    }
  }
  for (const Block* block : function.blocks) {
    bool isDirty = isDirtyOnEntry[block->index];
    for (Instruction& instruction : *block) {
      if (isDirty && leavesFunction(instruction)) Builder(function, instruction).emit(ZeroUpper, {}, {});
      isDirty = isDirtyAfter(instruction, isDirty);
    }
  }
}

}  // namespace

void X86Target::expandPseudos(MachineFunction& function) const {
  std::vector<Instruction*> zeros;
  bool usesYmm = false;
  for (const Block* block : function.blocks) {
    for (Instruction& instruction : *block) {
      if (instruction.is(op::Imm) && instruction[1].value == 0) zeros.push_back(&instruction);
      usesYmm = usesYmm || writesYmm(instruction);
    }
  }
  if (!zeros.empty()) zeroWithXor(function, zeros);
  if (hasAvx2 && usesYmm) clearUpperHalves(function);
}

}  // namespace backend::x86_64
