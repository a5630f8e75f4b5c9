#include "backend/passes/ssa/sibling_call.h"

#include <algorithm>
#include <map>

#include "backend/mir/builder.h"
#include "backend/mir/context.h"
#include "backend/mir/target.h"
#include "backend/utils/cfg_edit.h"

namespace backend {
namespace {

/// How many copies, phis and jumps may lie between the call and the return.
constexpr unsigned maxSteps = 16;

bool calleesMayUseFrame(const MachineFunction& function) {
  if (function.outgoingBytes != 0 || function.movesStackPointer || function.isReentered) return true;
  for (const Block* block : function.blocks) {
    for (const Instruction& instruction : *block) {
      if (instruction.is(op::Lea) && instruction.anchor().isSlot()) return true;
      if (instruction.reads(function.target.registers.framePointer) && function.hasFramePointer) return true;
    }
  }
  return false;
}

Instruction* finalCall(const Block* block) {
  Instruction* at = block->terminator()->previous();
  while (at != nullptr && at->is(op::Copy)) at = at->previous();
  return at != nullptr && at->is(op::Call) ? at : nullptr;
}

/// Follows the code after `call`, tracking which of its result registers each register holds.
bool onlyReturnsResults(const Instruction& call) {
  std::map<Reg, Operand> holds;
  for (const Operand& operand : call.operands) {
    if (operand.isDef) holds[operand.reg] = operand;
  }
  auto pass = [&](const Operand& to, const Operand& from) {
    Operand result = holds[from.reg];
    result.bytes = std::min(result.bytes, from.bytes);
    holds[to.reg] = result;
  };
  const Block* from = nullptr;
  const Instruction* at = call.next();
  for (unsigned step = 0; step < maxSteps && !at->is(op::Return); ++step) {
    if (at->is(op::Jump)) {
      from = at->block();
      at = (*at)[0].block->first();
      continue;
    }
    if (at->is(op::Copy)) {
      pass((*at)[0], (*at)[1]);
    } else if (at->is(op::Phi)) {
      size_t index = 0;
      while (at->incomingBlock(index) != from) ++index;
      pass((*at)[0], at->incomingValue(index));
    } else {
      return false;
    }
    at = at->next();
  }
  auto isInPlaceAlready = [&](const Operand& returned) {
    const Operand& result = holds[returned.reg];
    return result.reg == returned.reg && result.bytes >= returned.bytes;
  };
  return at->is(op::Return) && std::ranges::all_of(at->operands, isInPlaceAlready);
}

void turnIntoJump(MachineFunction& function, Instruction& call) {
  while (call.next() != nullptr) call.next()->erase();
  std::erase_if(call.operands, [](const Operand& operand) { return operand.isDef; });
  call.setInfo(function.target.opcodes[op::TailCall]);
  if (!call[0].isReg()) return;
  Reg scratch = function.target.convention.tailCallScratch;
  Builder(function, call).copy(scratch, call[0].reg, 8);
  call[0].reg = scratch;
  call[0].isFixed = true;
}

}  // namespace

bool runSiblingCall(MachineFunction& function, Context& context) {
  std::vector<Instruction*> calls;
  for (const Block* block : function.blocks) {
    Instruction* call = finalCall(block);
    if (call != nullptr && onlyReturnsResults(*call)) calls.push_back(call);
  }
  if (calls.empty() || calleesMayUseFrame(function)) return false;
  // A later call may lead to the same return through phis, so nothing changes until all have been judged.
  for (Instruction* call : calls) turnIntoJump(function, *call);
  removeUnreachableBlocks(function);
  dropStalePhiEntries(function);
  context.count("sibling-call.made", calls.size());
  return true;
}

}  // namespace backend
