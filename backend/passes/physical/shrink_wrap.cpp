#include "backend/passes/physical/shrink_wrap.h"

#include <algorithm>

#include "backend/analysis/control_flow.h"
#include "backend/analysis/physical_liveness.h"
#include "backend/mir/builder.h"
#include "backend/mir/context.h"
#include "backend/mir/target.h"
#include "backend/utils/cfg_edit.h"

namespace backend {
namespace {
using support::Node;

/// Moving the prologue pays if it then runs on at most this share of the calls.
constexpr double maxShareWithFrame = 0.9999;

/// The registers that only a function with a frame may touch.
UnitSet frameRegisters(const Target& target) {
  UnitSet units = UnitSet::whole(target.registers.stackPointer);
  for (Reg reg : target.convention.calleeSaved) units |= UnitSet::whole(reg);
  return target.convention.linkRegister ? units | UnitSet::whole(target.convention.linkRegister) : units;
}

bool namesFrame(const Instruction& instruction, UnitSet registers) {
  auto isAmongThem = [&](const Operand& operand) {
    return operand.isPhysical() && operand.units().overlaps(registers);
  };
  return instruction.has(Calls) || instruction.is(op::Assembly) || instruction.anchor().isSlot() ||
         std::ranges::any_of(instruction.operands, isAmongThem);
}

bool mayReachFrameByPointer(const Instruction& instruction) {
  if (instruction.has(SideEffect)) return true;
  if (!instruction.mayLoad() && !instruction.mayStore()) return false;
  return !instruction.facts().object || instruction.facts().object.isSlot();
}

bool takesFrameAddress(const MachineFunction& function, const Instruction& instruction) {
  const RegisterFile& registers = function.target.registers;
  if (function.hasFramePointer && instruction.reads(registers.framePointer)) return true;
  return (instruction.anchor().isSlot() && instruction.has(NoAccess)) ||
         (instruction.result() && instruction.reads(registers.stackPointer));
}

/// By block: whether the address of a local may have been taken there, or on the way there.
std::vector<bool> findPointersToFrame(const MachineFunction& function) {
  std::vector<const Block*> worklist;
  for (const Block* block : function.blocks) {
    for (const Instruction& instruction : *block) {
      if (takesFrameAddress(function, instruction)) worklist.push_back(block);
    }
  }
  std::vector<bool> mayHavePointer(function.blocks.size());
  while (!worklist.empty()) {
    const Block* block = worklist.back();
    worklist.pop_back();
    if (mayHavePointer[block->index]) continue;
    mayHavePointer[block->index] = true;
    worklist.insert(worklist.end(), block->successors.begin(), block->successors.end());
  }
  return mayHavePointer;
}

/// By block: whether it needs the frame.
std::vector<bool> findNeeds(const MachineFunction& function) {
  UnitSet registers = frameRegisters(function.target);
  std::vector<bool> mayHavePointer = findPointersToFrame(function);
  std::vector<bool> needs(function.blocks.size());
  for (const Block* block : function.blocks) {
    for (const Instruction& instruction : *block) {
      bool mayAccessLocal = mayHavePointer[block->index] && mayReachFrameByPointer(instruction);
      if (mayAccessLocal || namesFrame(instruction, registers)) needs[block->index] = true;
    }
  }
  return needs;
}

/// The block for the prologue. It is the entry if there is nothing to gain.
Node findSavePoint(const MachineFunction& function, const support::DominatorTree& dominators,
                   const std::vector<bool>& needs) {
  Node save = support::noNode;
  for (Node node = 0; node < needs.size(); ++node) {
    if (needs[node]) save = save == support::noNode ? node : dominators.nearestCommon(save, node);
  }
  if (save == 0) return 0;
  ControlFlow flow(function);
  if (flow.cycles.hasIrreducible()) return 0;
  PhysicalLiveness liveness(function);
  auto suits = [&](Node node) {
    return flow.cycles.depth(node) == 0 &&
           !liveness.liveIn(function.blocks[node]).overlaps(function.target.prologueScratch);
  };
  while (save != 0 && !suits(save)) save = dominators.parent(save);
  return flow.frequencies.of(save) <= maxShareWithFrame ? save : 0;
}

/// Puts an epilogue on the edges from `framed` to a block that paths without the frame reach too.
void restoreBefore(MachineFunction& function, Context& context, Block* join, const std::vector<Block*>& framed) {
  if (framed.size() == 1 && framed[0]->terminator()->is(op::Jump)) {
    framed[0]->restoresFrame = true;
    return;
  }
  Block* restore = function.newBlock();
  restore->restoresFrame = true;
  Builder(function, restore).jump(join);
  for (Block* block : framed) retarget(block, join, restore);
  context.count("shrink-wrap.split-restore");
}

}  // namespace

bool runShrinkWrap(MachineFunction& function, Context& context) {
  auto isPlaced = [](const Block* block) { return block->savesFrame; };
  if (function.blocks.size() == 1 || std::ranges::any_of(function.blocks, isPlaced)) return false;
  if (function.movesStackPointer || function.isReentered) return false;
  std::vector<bool> needs = findNeeds(function);
  if (needs[0] || std::ranges::find(needs, true) == needs.end()) return false;
  support::DominatorTree dominators(graphOf(function));
  Node save = findSavePoint(function, dominators, needs);
  if (save == 0) return false;

  function.blocks[save]->savesFrame = true;
  auto hasFrame = [&](const Block* block) { return dominators.dominates(save, block->index); };
  for (Block* block : std::vector(function.blocks)) {
    if (hasFrame(block)) {
      if (block->successors.empty() && !block->terminator()->is(op::Unreachable)) block->restoresFrame = true;
      continue;
    }
    std::vector<Block*> framed(block->predecessors.begin(), block->predecessors.end());
    std::erase_if(framed, [&](const Block* predecessor) { return !hasFrame(predecessor); });
    if (!framed.empty()) restoreBefore(function, context, block, framed);
  }
  function.updateCfg();
  context.count("shrink-wrap.moved");
  return true;
}

}  // namespace backend
