#include "midend/ipo/inline_call.h"

#include "midend/utils/cfg.h"
#include "midend/utils/clone.h"

namespace midend {
namespace {

using namespace ir;

void mapLeaves(Value* call, const Function& body, Cloner& cloner) {
  Builder builder(call);
  for (const Value* slot : body.slots())
    cloner.map(slot, builder.function().createSlot(slot->slotBytes(), slot->alignment));
  for (unsigned i = 0; i < call->argumentCount(); ++i) {
    Value* argument = call->argument(i);
    if (const Parameter& parameter = body.signature().parameters[i]; parameter.passing == Passing::StackCopy) {
      argument = builder.function().createSlot(parameter.bytes, parameter.alignment);
      builder.copy(argument, call->argument(i), builder.constant(i64, parameter.bytes));
    }
    cloner.map(body.parameters()[i], argument);
  }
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

std::vector<Value*> callsIn(std::span<Block* const> blocks) {
  std::vector<Value*> calls;
  for (const Block* block : blocks) {
    for (Value* instruction : block->instructions()) {
      if (instruction->is(Op::Call)) calls.push_back(instruction);
    }
  }
  return calls;
}

std::vector<Value*> inlineCall(Value* call, const Function& body) {
  Cloner cloner(call->block->function);
  mapLeaves(call, body, cloner);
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
