#include "midend/loop/unrolling.h"

#include <algorithm>

#include "midend/analysis/cost.h"
#include "midend/loop/analyses.h"

namespace midend {
namespace {

using namespace ir;

std::vector<Value*> startValues(const Loop& loop, const Prologue& prologue) {
  std::vector<Value*> values;
  for (const Value* phi : loop.header->phis()) values.push_back(prologue.startOf(phi));
  return values;
}

}  // namespace

Body measureBody(const CountedLoop& counted) {
  Body body;
  for (const Block* block : std::span(counted.loop->blocks).subspan(1)) {
    for (const Value* instruction : block->instructions()) {
      if (instruction != counted.next) body.cost += costOf(instruction);
      body.hasCall |= instruction->is(Op::Call) || instruction->is(Op::Fill) || instruction->is(Op::Copy);
      body.hasVectors |= instruction->type.isVector();
    }
  }
  // Free instructions take room too.
  body.cost = std::max<uint64_t>({body.cost, counted.loop->instructionCount() / 8, 1});
  return body;
}

std::vector<CountedLoop> innermostCountedLoops(const Loops& loops) {
  std::vector<CountedLoop> found;
  for (Loop* loop : loops.innerFirst()) {
    std::optional<CountedLoop> counted = loop->isInnermost() ? asPlainCounted(*loop) : std::nullopt;
    if (counted) found.push_back(*counted);
  }
  return found;
}

void resumeWith(const Loop& loop, std::span<Value* const> values, Prologue& prologue) {
  size_t position = 0;
  for (Value* phi : loop.header->phis()) prologue.setStart(phi, values[position++]);
  prologue.close();
}

void unrollWholly(const CountedLoop& counted, uint64_t trips) {
  Prologue prologue(*counted.loop);
  std::vector<Value*> values = startValues(*counted.loop, prologue);
  for (uint64_t i = 0; i < trips; ++i) emitIteration(prologue.builder, counted, values);
  resumeWith(*counted.loop, values, prologue);
  removeIterations(counted);
}

}  // namespace midend
