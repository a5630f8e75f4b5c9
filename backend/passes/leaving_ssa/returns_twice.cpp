#include "backend/passes/leaving_ssa/returns_twice.h"

#include <set>

#include "backend/analysis/virtual_liveness.h"
#include "backend/mir/builder.h"
#include "backend/mir/context.h"
#include "backend/mir/target.h"

namespace backend {
namespace {

std::vector<Block*> blocksWithSuchCalls(const MachineFunction& function) {
  std::vector<Block*> blocks;
  for (Block* block : function.blocks) {
    bool hasCall = false;
    for (const Instruction& instruction : *block) hasCall = hasCall || instruction.is(op::CallTwice);
    if (hasCall) blocks.push_back(block);
  }
  return blocks;
}

void keepAcross(MachineFunction& function, Instruction& call, Reg reg) {
  RegClass regClass = function.classOf(reg);
  Builder before(function, call);
  Builder after(function, call.block(), call.next());
  for (unsigned part = 0; part < regClass.count; ++part) {
    uint32_t alignment = std::min<uint32_t>(regClass.bytes, FrameLayout::alignment);
    Address home = Address::at(Anchor::slot(function.newSlot({Slot::Kind::Local, regClass.bytes, alignment})));
    home.facts.isVolatile = true;
    Operand value = Operand::use(reg, regClass.bytes);
    value.part = part;
    before.emit(op::Store, regClass.bytes, {home, value});
    value.isDef = true;
    after.emit(op::Load, regClass.bytes, {value, home});
  }
}

void stepBack(const MachineFunction& function, const Instruction& instruction, std::set<Reg>& live) {
  for (const Operand& operand : instruction.operands) {
    if (operand.isVirtual() && operand.isDef && !function.keepsOtherParts(operand)) live.erase(operand.reg);
  }
  for (const Operand& operand : instruction.operands) {
    if (operand.isVirtual() && !operand.isDef && !operand.isUndefined) live.insert(operand.reg);
  }
}

}  // namespace

bool runReturnsTwice(MachineFunction& function, Context& context) {
  std::vector<Block*> blocks = blocksWithSuchCalls(function);
  if (blocks.empty()) return false;
  VirtualLiveness liveness(function);
  for (const Block* block : blocks) {
    std::set<Reg> live;
    liveness.forEach(liveness.liveOut(block), {}, [&](Reg reg) { live.insert(reg); });
    for (Instruction& instruction : block->reversed()) {
      if (instruction.is(op::CallTwice)) {
        for (Reg reg : live) keepAcross(function, instruction, reg);
        context.count("returns-twice.kept", live.size());
        instruction.setInfo(function.target.opcodes[op::Call]);
      }
      stepBack(function, instruction, live);
    }
  }
  return true;
}

}  // namespace backend
