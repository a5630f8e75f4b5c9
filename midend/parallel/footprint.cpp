#include "midend/parallel/footprint.h"

#include <algorithm>

#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxDepth = 10;
/// While every part of a subscript is below this, neither the program's arithmetic nor ours wraps round.
constexpr int64_t smallLimit = 1 << 30;

const Induction* inductionOf(const Value* value, const ParallelPlan& plan) {
  auto found = std::ranges::find(plan.inductions, value, &Induction::phi);
  return found == plan.inductions.end() ? nullptr : &*found;
}

/// The inner loop that the value counts, if its test holds in the block.
std::optional<CountedLoop> loopCountedBy(const Value* value, const Block* where, const ParallelPlan& plan) {
  Loop* loop = plan.loop().forest->loopOf(value->block);
  if (loop == &plan.loop() || !loop->contains(where) || where == loop->header) return std::nullopt;
  std::optional<CountedLoop> counted = asCounted(*loop);
  bool suits =
      counted && counted->counter == value && (counted->predicate != Predicate::Ne || magnitude(counted->step) == 1);
  return suits ? counted : std::nullopt;
}

bool canBound(const Value* value, const Block* where, const ParallelPlan& plan, unsigned depth) {
  if (value->type != i32 && value->type != i64 && value->type != ptr) return false;
  if (!plan.loop().defines(value) || inductionOf(value, plan)) return true;
  if (depth == maxDepth) return false;
  auto recurse = [&](const Value* part) { return canBound(part, where, plan, depth + 1); };
  auto isInvariant = [&](const Value* operand) { return !plan.loop().defines(operand); };
  switch (value->op) {
    case Op::Phi: {
      std::optional<CountedLoop> inner = loopCountedBy(value, where, plan);
      return inner && recurse(inner->start) && recurse(inner->bound);
    }
    case Op::Address:
      for (unsigned i = 0; i < value->indexCount(); ++i) {
        if (magnitude(value->dimension(i).stride) >= smallLimit) return false;
      }
      break;
    case Op::Mul:
    case Op::Shl:
      if (std::optional<Scaled> scaled = asScaled(value)) {
        return magnitude(scaled->factor) < smallLimit && recurse(scaled->operand);
      }
      if (value->is(Op::Shl) || std::ranges::none_of(value->operandUses(), isInvariant, &Use::value)) return false;
      break;
    case Op::Add:
    case Op::Sub:
    case Op::SExt:
    case Op::ZExt:
    case Op::Trunc: break;
    default: return false;
  }
  return std::ranges::all_of(value->operandUses(), recurse, &Use::value);
}

enum class Ends : uint8_t { Both, Either };

bool moves(const Value* value, const Block* where, const ParallelPlan& plan, Ends ends) {
  if (!plan.loop().defines(value)) return false;
  if (inductionOf(value, plan)) return true;
  auto recurse = [&](const Value* part) { return moves(part, where, plan, ends); };
  if (!value->is(Op::Phi)) return std::ranges::any_of(value->operandUses(), recurse, &Use::value);
  CountedLoop inner = *loopCountedBy(value, where, plan);
  if (ends == Ends::Either) return recurse(inner.start) || recurse(inner.bound);
  return recurse(inner.start) && recurse(inner.bound);
}

}  // namespace

bool hasFootprint(const MemoryAccess& access, const ParallelPlan& plan) {
  const Block* where = access.instruction->block;
  return canBound(access.pointer, where, plan, 0) && canBound(access.bytes, where, plan, 0);
}

bool footprintMoves(const MemoryAccess& access, const ParallelPlan& plan) {
  return moves(access.pointer, access.instruction->block, plan, Ends::Both);
}

bool footprintStretches(const MemoryAccess& access, const ParallelPlan& plan) {
  return !footprintMoves(access, plan) && moves(access.pointer, access.instruction->block, plan, Ends::Either);
}

Bounds FootprintEmitter::footprintOf(const MemoryAccess& access) {
  where_ = access.instruction->block;
  Bounds footprint = boundsOfPointer(access.pointer);
  Bounds bytes = boundsOf(access.bytes);
  return {footprint.low, shifted(sum(footprint.high, bytes.high), -1)};
}

Value* FootprintEmitter::at(const Line& line, Value* iteration) {
  if (line.step->isConstant(0) || iteration->isConstant(0)) return line.start;
  return emitBinary(builder_, Op::Add, line.start, emitBinary(builder_, Op::Mul, iteration, line.step));
}

Value* FootprintEmitter::areValid() {
  return builder_.compare(Predicate::ULt, magnitudes_, builder_.constant(i64, smallLimit));
}

Bounds FootprintEmitter::boundsOfPointer(Value* pointer) {
  if (!plan_.loop().defines(pointer)) {
    return exactly(builder_.convert(Op::PtrToInt, pointer, i64), builder_.constant(i64, 0));
  }
  if (const Induction* induction = inductionOf(pointer, plan_)) {
    Value* step = builder_.constant(i64, induction->step.constant());
    requireSmall({step, builder_.constant(i64, 0)});
    return exactly(builder_.convert(Op::PtrToInt, induction->start, i64), step);
  }
  Bounds bounds = boundsOfPointer(pointer->operand(0));
  for (unsigned i = 0; i < pointer->indexCount(); ++i) {
    bounds = sum(bounds, scaled(boundsOf(pointer->index(i)), pointer->dimension(i).stride));
  }
  return {shifted(bounds.low, pointer->offset()), shifted(bounds.high, pointer->offset())};
}

Bounds FootprintEmitter::boundsOf(Value* integer) {
  Bounds bounds = computeBounds(integer);
  requireSmall(bounds.low);
  if (bounds.high.start != bounds.low.start || bounds.high.step != bounds.low.step) requireSmall(bounds.high);
  return bounds;
}

Bounds FootprintEmitter::computeBounds(Value* integer) {
  if (!plan_.loop().defines(integer)) return exactly(widened(integer), builder_.constant(i64, 0));
  if (const Induction* induction = inductionOf(integer, plan_)) {
    Value* start = widened(induction->start);
    return exactly(start, widened(emitLinear(builder_, induction->step)));
  }
  if (integer->is(Op::Phi)) return boundsOfInnerCounter(*loopCountedBy(integer, where_, plan_));
  if (integer->is(Op::Mul) || integer->is(Op::Shl)) return boundsOfProduct(integer);
  Bounds left = boundsOf(integer->operand(0));
  if (integer->is(Op::ZExt)) requireNotNegative(left.low);
  if (isConversion(integer->op)) return left;
  return sum(left, scaled(boundsOf(integer->operand(1)), integer->is(Op::Add) ? 1 : -1));
}

Bounds FootprintEmitter::boundsOfInnerCounter(const CountedLoop& inner) {
  Bounds start = boundsOf(inner.start);
  Bounds bound = boundsOf(inner.bound);
  if (isUnsigned(inner.predicate)) {
    requireNotNegative(start.low);
    // A counter that falls below zero would pass an unsigned test.
    requireNotNegative(shifted(bound.low, std::min<int64_t>(0, inner.step + (inner.isInclusive() ? 0 : 1))));
  }
  if (inner.predicate == Predicate::Ne) {
    Bounds towards = scaled(bound, inner.step);
    requireNotNegative(sum(towards, scaled(start, -inner.step)).low);
  }
  int64_t shortBy = inner.isInclusive() ? 0 : 1;
  if (inner.step > 0) return {start.low, shifted(bound.high, -shortBy)};
  return {shifted(bound.low, shortBy), start.high};
}

Bounds FootprintEmitter::boundsOfProduct(Value* multiplication) {
  if (std::optional<Scaled> by = asScaled(multiplication)) return scaled(boundsOf(by->operand), by->factor);
  unsigned fixed = plan_.loop().defines(multiplication->operand(0)) ? 1 : 0;
  Line factor = boundsOf(multiplication->operand(fixed)).low;
  requireNotNegative(factor);
  Bounds bounds = boundsOf(multiplication->operand(1 - fixed));
  return {product(bounds.low, factor.start), product(bounds.high, factor.start)};
}

Bounds FootprintEmitter::exactly(Value* start, Value* step) {
  return {{start, step}, {start, step}};
}

Bounds FootprintEmitter::scaled(const Bounds& bounds, int64_t factor) {
  Value* constant = builder_.constant(i64, factor);
  Bounds result{product(bounds.low, constant), product(bounds.high, constant)};
  if (factor < 0) std::swap(result.low, result.high);
  return result;
}

Bounds FootprintEmitter::sum(const Bounds& a, const Bounds& b) {
  return {sum(a.low, b.low), sum(a.high, b.high)};
}

Line FootprintEmitter::sum(const Line& a, const Line& b) {
  return {emitBinary(builder_, Op::Add, a.start, b.start), emitBinary(builder_, Op::Add, a.step, b.step)};
}

Line FootprintEmitter::product(const Line& line, Value* factor) {
  auto times = [&](Value* part) { return part->isConstant(0) ? part : emitBinary(builder_, Op::Mul, part, factor); };
  return {times(line.start), times(line.step)};
}

Line FootprintEmitter::shifted(const Line& line, int64_t amount) {
  return {emitBinaryWith(builder_, Op::Add, line.start, amount), line.step};
}

void FootprintEmitter::requireSmall(const Line& line) {
  for (Value* number : {line.start, line.step, at(line, last_)}) {
    if (number->isConstant() && magnitude(number->bits()) < smallLimit) continue;
    magnitudes_ = builder_.binary(Op::Or, magnitudes_, builder_.unary(Op::Abs, number));
  }
}

void FootprintEmitter::requireNotNegative(const Line& line) {
  for (Value* number : {line.start, at(line, last_)}) magnitudes_ = builder_.binary(Op::Or, magnitudes_, number);
}

Value* FootprintEmitter::widened(Value* integer) {
  return emitResize(builder_, integer, i64, true);
}

}  // namespace midend
