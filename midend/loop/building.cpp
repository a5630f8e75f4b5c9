#include "midend/loop/building.h"

#include "midend/ir/debug_values.h"
#include "midend/loop/trips.h"
#include "midend/utils/cfg.h"
#include "midend/utils/emit.h"
#include "midend/utils/ssa_repair.h"

namespace midend {

using namespace ir;

Counting emitCountingByGroups(Builder& builder, const CountedLoop& counted, unsigned factor) {
  Value* trips = emitBinaryWith(builder, Op::And, emitTrips(builder, counted), -int64_t{factor});
  Value* end = emitScaledAdd(builder, counted.start, trips, counted.step);
  return {counted.start, Predicate::Ne, end, counted.step * factor};
}

Value* replaceTest(const CountedLoop& counted, Predicate predicate, Value* counter, Value* bound) {
  Value* branch = counted.loop->header->terminator();
  Value* old = branch->operand(0);
  Value* test =
      Builder(branch).compare(branch->successor(0) == counted.body ? predicate : inverted(predicate), counter, bound);
  branch->setOperand(0, test);
  if (!old->isUsed()) old->erase();  // Its bound stays, since the caller may have another use for it.
  return test;
}

Value* addInduction(const Loop& loop, Value* start, Value* step) {
  Value* phi = Builder(loop.header).phi(start->type);
  Builder builder(loop.latch()->terminator());
  builder.location = loop.location();
  Value* next = nullptr;
  if (start->type != ptr) {
    next = builder.binary(Op::Add, phi, step);
  } else {
    next = step->isConstant() ? builder.offset(phi, step->bits()) : builder.address(phi, step, 1);
  }
  phi->addIncoming(start, loop.preheader());
  phi->addIncoming(next, loop.latch());
  return phi;
}

NewLoop::NewLoop(Builder& builder, const Counting& counting)
    : entry(builder.block()),
      header(builder.function().createBlock()),
      exit(builder.function().createBlock()),
      counter(addPhi(counting.start)),
      step(counting.step) {
  Block* body = builder.function().createBlock();
  builder.jump(header);
  builder.moveToEnd(header);
  builder.branch(builder.compare(counting.predicate, counter, counting.bound), body, exit);
  builder.moveToEnd(body);
}

Value* NewLoop::addPhi(Value* initial) const {
  Value* phi = Builder(header).phi(initial->type);
  phi->addIncoming(initial, entry);
  return phi;
}

void NewLoop::close(Builder& builder) const {
  counter->addIncoming(builder.binaryWith(Op::Add, counter, step), builder.block());
  builder.jump(header);
  builder.moveToEnd(exit);
}

Prologue::Prologue(const Loop& loop)
    : builder(loop.preheader(), loop.location()), header_(loop.header), preheader_(loop.preheader()) {
  preheader_->terminator()->erase();
}

void Prologue::close() {
  renameIncoming(header_, preheader_, builder.block());
  builder.jump(header_);
}

void emitIteration(Builder& builder, const CountedLoop& counted, std::vector<Value*>& values) {
  const Loop& loop = *counted.loop;
  Block* latch = loop.latch();
  Cloner cloner(builder.function());
  cloner.runsBeforeOriginal = true;
  size_t position = 0;
  for (const Value* phi : loop.header->phis()) cloner.map(phi, values[position++]);
  for (const Value* phi : counted.body->phis()) cloner.map(phi, cloner[phi->operand(0)]);
  if (counted.body == latch) {
    for (const Value* instruction : LinkedRange(latch->firstNonPhi(), latch->terminator())) {
      cloner.clone(instruction, builder);
    }
  } else {
    cloner.cloneBlocks(std::span(loop.blocks).subspan(1));
    builder.jump(cloner[counted.body]);
    builder.moveToEnd(builder.function().createBlock());
    dropIncoming(loop.header, cloner[latch]);
    cloner[latch]->terminator()->replaceSuccessor(loop.header, builder.block());
  }
  position = 0;
  for (const Value* phi : loop.header->phis()) values[position++] = cloner[phi->incomingFrom(latch)];
}

void copyLoopBefore(const CountedLoop& counted, Cloner& cloner) {
  const Loop& loop = *counted.loop;
  Prologue prologue(loop);
  cloner.runsBeforeOriginal = true;
  cloner.cloneBlocks(loop.blocks);
  Block* header = cloner[loop.header];
  prologue.builder.jump(header);
  prologue.builder.moveToEnd(header->function.createBlock());
  dropIncoming(counted.exit, header);
  header->terminator()->replaceSuccessor(counted.exit, prologue.builder.block());
  for (Value* phi : loop.header->phis()) prologue.setStart(phi, cloner[phi]);
  prologue.close();
}

void hideFromDebugger(const Loop& loop) {
  if (DebugValues* debug = loop.header->function.debug.get()) debug->hide(loop.blocks);
}

void cloneLoop(const Loop& loop, Cloner& cloner, SsaRepair& repair) {
  std::vector<Value*> results;
  for (const Block* block : loop.blocks) {
    for (Value* instruction : block->instructions()) {
      if (loop.isUsedOutside(instruction)) results.push_back(instruction);
    }
  }
  cloner.cloneBlocks(loop.blocks);
  for (Value* result : results) repair.addCopy(result, cloner[result], cloner[result]->block);
}

void removeIterations(const CountedLoop& counted) {
  replaceWithJump(counted.loop->header, counted.exit);
}

void rotateLoop(const Loop& loop, SsaRepair& repair) {
  Block* header = loop.header;
  Block* guard = loop.preheader();
  Cloner cloner(header->function);
  for (const Value* phi : header->phis()) cloner.map(phi, phi->incomingFrom(guard));
  dropIncoming(header, guard);
  guard->terminator()->erase();
  Builder builder(guard);
  for (const Value* instruction : LinkedRange(header->firstNonPhi())) cloner.clone(instruction, builder);
  guard->terminator()->isShortLoop = false;
  for (Block* successor : distinctSuccessors(header)) {
    for (Value* phi : successor->phis()) phi->addIncoming(cloner[phi->incomingFrom(header)], guard);
  }
  for (Value* instruction : header->instructions()) {
    if (isUsedBeyondItsBlock(instruction)) repair.addCopy(instruction, cloner[instruction], guard);
  }
}

}  // namespace midend
