#include "midend/parallel/work.h"

#include "midend/analysis/cost.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

/// For a loop whose length cannot be told beforehand.
constexpr int64_t guessedTrips = 16;
constexpr unsigned maxDepth = 8;

/// A function that is still called is large or recursive, and it is taken to go round once more for each of those.
int64_t workOfCall(const Value* call) {
  const Function& callee = *call->calledFunction();
  return int64_t{costOf(callee)} * (callee.effects.mayNotReturn || hasCycle(callee) ? guessedTrips : 1);
}

/// Of one iteration, without the inner loops.
int64_t ownWorkOf(const Loop& loop) {
  int64_t work = 0;
  for (const Block* block : loop.blocks) {
    if (loop.forest->loopOf(block) != &loop) continue;
    for (const Value* instruction : block->instructions()) {
      work += instruction->is(Op::Call) ? workOfCall(instruction) : costOf(instruction);
    }
  }
  return work;
}

class WorkEmitter {
 public:
  WorkEmitter(Builder& builder, const Loop& outer) : builder_(builder), outer_(outer) {}

  Value* workOfIteration(const Loop& loop) {
    Value* work = builder_.constant(i64, ownWorkOf(loop));
    for (Loop* inner : loop.children) {
      Value* trips = tripsOf(*inner);
      work = emitBinary(builder_, Op::Add, work, emitBinary(builder_, Op::Mul, workOfIteration(*inner), trips));
    }
    return work;
  }

 private:
  Value* tripsOf(Loop& loop) {
    std::optional<CountedLoop> counted = asCounted(loop);
    Value* start = counted ? typical(counted->start, 0) : nullptr;
    Value* bound = start ? typical(counted->bound, 0) : nullptr;
    if (!bound) return builder_.constant(i64, guessedTrips);
    Value* trips = emitBinaryWith(builder_, Op::SDiv, emitBinary(builder_, Op::Sub, bound, start), counted->step);
    return emitBinaryWith(builder_, Op::SMax, trips, 0);
  }

  /// The value, as an i64, when every counter is half way. Null if that cannot be told.
  Value* typical(Value* value, unsigned depth) {
    if (!outer_.defines(value)) return emitResize(builder_, value, i64, true);
    if (depth == maxDepth) return nullptr;
    if (isExtension(value->op) || value->is(Op::Trunc)) return typical(value->operand(0), depth + 1);
    if (value->is(Op::Phi)) {
      std::optional<CountedLoop> counted = asCounted(*outer_.forest->loopOf(value->block));
      if (!counted || counted->counter != value) return nullptr;
      Value* twice = combine(Op::Add, counted->start, counted->bound, depth);
      return twice ? emitBinaryWith(builder_, Op::AShr, twice, 1) : nullptr;
    }
    if (!isIntegerBinary(value->op) || isDivision(value->op)) return nullptr;
    return combine(value->op, value->operand(0), value->operand(1), depth);
  }

  Value* combine(Op op, Value* left, Value* right, unsigned depth) {
    Value* first = typical(left, depth + 1);
    Value* second = first ? typical(right, depth + 1) : nullptr;
    return second ? emitBinary(builder_, op, first, second) : nullptr;
  }

  Builder& builder_;
  const Loop& outer_;
};

}  // namespace

double expectedMaxWork(Loop& loop, const Ranges& ranges) {
  auto work = static_cast<double>(ownWorkOf(loop));
  for (Loop* inner : loop.children) work += expectedMaxWork(*inner, ranges);
  std::optional<CountedLoop> counted = asCounted(loop);
  return work * static_cast<double>(counted ? counted->expectedMaxTrips(ranges) : guessedTrips);
}

Value* emitWorkOfIteration(Builder& builder, const CountedLoop& counted) {
  return WorkEmitter(builder, *counted.loop).workOfIteration(*counted.loop);
}

}  // namespace midend
