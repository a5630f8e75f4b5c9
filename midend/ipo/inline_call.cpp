#include "midend/ipo/inline_call.h"

#include <algorithm>

#include "midend/analysis/call_graph.h"
#include "midend/analysis/objects.h"
#include "midend/utils/cfg.h"
#include "midend/utils/clone.h"

namespace midend {
namespace {

using namespace ir;

bool contains(const Function& function, std::initializer_list<Op> ops) {
  for (const Block* block : function.blocks()) {
    for (const Value* instruction : block->instructions()) {
      if (std::ranges::find(ops, instruction->op) != ops.end()) return true;
    }
  }
  return false;
}

/// Gives the body its slots and parameters before the call, and takes its stack back after it.
void setUpFrame(Value* call, const Function& body, Cloner& cloner) {
  Builder before(call);
  Builder after(positionAfter(call));
  after.location = call->location;
  after.location.point = 0;
  auto addSlot = [&](int64_t bytes, unsigned alignment, bool needsStart) {
    Value* slot = before.function().createSlot(bytes, alignment);
    if (needsStart) before.lifetimeStart(slot);
    after.lifetimeEnd(slot);
    return slot;
  };
  for (const Value* slot : body.slots()) {
    cloner.map(slot, addSlot(slot->slotBytes(), slot->alignment, !hasLifetimeMarkers(slot)));
  }
  for (unsigned i = 0; i < call->argumentCount(); ++i) {
    Value* argument = call->argument(i);
    if (const Parameter& parameter = body.signature().parameters[i]; parameter.passing == Passing::StackCopy) {
      argument = addSlot(parameter.bytes, parameter.alignment, true);
      before.copy(argument, call->argument(i), before.constant(i64, parameter.bytes));
    }
    cloner.map(body.parameters()[i], argument);
  }
  if (contains(body, {Op::StackAllocate})) after.stackRestore(before.stackSave());
}

void replaceResults(Value* call, std::span<Value* const> results) {
  for (const Use* use : call->uses()) {
    if (use->user->is(Op::Result)) use->user->replaceWith(results[use->user->resultIndex()]);
  }
  if (!results.empty()) call->replaceAllUsesWith(results[0]);
  call->erase();
}

std::vector<Value*> spliceStraightLine(Value* call, const Block* body, Cloner& cloner) {
  Builder builder(call);
  for (const Value* instruction : LinkedRange(body->first(), body->terminator())) cloner.clone(instruction, builder);
  std::vector<Value*> results;
  for (Value* result : body->terminator()->operands()) results.push_back(cloner[result]);
  return results;
}

std::vector<Value*> spliceBlocks(Value* call, const Function& body, Cloner& cloner) {
  Builder before(call->block, call->location);
  Block* after = moveTailToNewBlock(call);
  cloner.cloneBlocks(body.blocks());
  before.jump(cloner[body.entry()]);
  std::vector<Value*> results;
  for (Type type : body.signature().results) results.push_back(Builder(after).phi(type));
  for (Block* block : body.blocks()) {
    Value* exit = cloner[block]->terminator();
    if (!exit->is(Op::Return)) continue;
    for (unsigned i = 0; i < results.size(); ++i) results[i]->addIncoming(exit->operand(i), exit->block);
    replaceWithJump(exit->block, after);
  }
  return results;
}

}  // namespace

bool needsOwnFrame(const Function& function) {
  return function.callsReturnsTwice() || contains(function, {Op::StackAllocate, Op::FrameAddress, Op::ReturnAddress});
}

std::vector<Value*> inlineCall(Value* call, const Function& body) {
  Cloner cloner(call->block->function);
  setUpFrame(call, body, cloner);
  cloner.adopt(body, call);
  bool isStraightLine = body.entry()->terminator()->is(Op::Return);
  replaceResults(call,
                 isStraightLine ? spliceStraightLine(call, body.entry(), cloner) : spliceBlocks(call, body, cloner));
  std::vector<Value*> calls = callsIn(body.blocks());
  for (Value*& brought : calls) brought = cloner[brought];
  return calls;
}

int64_t frameBytes(const Function& function) {
  int64_t bytes = 0;
  for (const Value* slot : function.slots()) bytes += slot->slotBytes();
  return bytes;
}

}  // namespace midend
