#include "midend/analysis/dependence.h"

#include <algorithm>

#include "midend/analysis/evolution.h"
#include "midend/analysis/objects.h"
#include "midend/analysis/purity.h"

namespace midend {
namespace {

using namespace ir;

constexpr size_t maxAccesses = 96;
/// Below this, no sum of offsets and steps here can wrap a valid subscript round to another valid one.
constexpr int64_t maxOffset = 1 << 28;

constexpr Distance never{Distance::Kind::Never};
constexpr Distance unknown{};

Distance exactly(int64_t iterations) {
  return {Distance::Kind::Exact, iterations};
}

/// Both describe one pair of accesses, so both must hold.
Distance combine(Distance a, Distance b) {
  if (a.isUnknown() || b.isNever()) return b;
  return b.isUnknown() || a.isNever() || a.iterations == b.iterations ? a : never;
}

int64_t bytesOf(const Value* access) {
  return accessType(access).bytes();
}

/// Subscripts are compared modulo 2^32, which would lose a large part of a 64-bit one.
bool fitsInLowBits(Value* subscript) {
  if (subscript->type == i32) return true;
  Linear sum = Linear::of(subscript);
  return magnitude(sum.constant()) <= maxOffset &&
         std::ranges::all_of(sum.terms(), [](const Linear::Term& term) { return magnitude(term.factor) <= maxOffset; });
}

/// Whether the block runs in every iteration of `outer` in which the loops between them run at all.
bool runsThroughout(const Block* block, const Loop& outer) {
  for (const Loop* loop = outer.forest->loopOf(block); loop; loop = loop->parent) {
    if (!loop->alwaysRuns(block)) return false;
    if (loop == &outer) return true;
    block = loop->header;
  }
  return false;
}

/// Rows that are visited one after another, each with valid subscripts, cannot wrap round onto each other.
bool visitsEveryRow(const Linear& row, const Block* block, const Loops& loops) {
  if (row.terms().size() != 1 || magnitude(row.terms()[0].factor) != 1) return false;
  const Value* counter = row.terms()[0].value;
  Loop* loop = counter->block ? loops.loopOf(counter->block) : nullptr;
  std::optional<CountedLoop> counted = loop ? asCounted(*loop) : std::nullopt;
  return counted && counted->counter == counter && magnitude(counted->step) == 1 && runsThroughout(block, *loop);
}

/// For addresses that move by the same constant step and stay a constant distance apart.
Distance byOffsets(const Value* a, const Value* b, const Loop& loop) {
  std::optional<int64_t> gap = constantDistance(b->operand(0), a->operand(0));
  std::optional<Linear> step = gap ? Evolution(loop).byteStepOf(a->operand(0)) : std::nullopt;
  if (!step || !step->isConstant() || step->isZero()) return unknown;
  auto stride = static_cast<int64_t>(magnitude(step->constant()));
  if (stride < std::max(bytesOf(a), bytesOf(b)) || stride > maxOffset) return unknown;
  int64_t phase = (*gap % stride + stride) % stride;
  if (phase == 0) return exactly(*gap / step->constant());
  return phase >= bytesOf(b) && stride - phase >= bytesOf(a) ? never : unknown;
}

}  // namespace

std::optional<std::vector<Value*>> plainAccessesOf(const Loop& loop) {
  std::vector<Value*> accesses;
  for (const Block* block : loop.blocks) {
    for (Value* instruction : block->instructions()) {
      if (isPlainAccess(instruction) && accesses.size() < maxAccesses) {
        accesses.push_back(instruction);
      } else if (readsMemory(instruction) || writesMemory(instruction) || isBarrier(instruction)) {
        return std::nullopt;
      }
    }
  }
  return accesses;
}

std::optional<int64_t> constantDistance(Value* a, Value* b) {
  auto [first, firstOffset] = stripOffsets(a);
  auto [second, secondOffset] = stripOffsets(b);
  Linear distance(i64, wrappingAdd(secondOffset, wrappingNegate(firstOffset)));
  if (first != second) {
    if (!first->is(Op::Address) || !second->is(Op::Address) || first->operand(0) != second->operand(0) ||
        first->indexCount() != second->indexCount()) {
      return std::nullopt;
    }
    distance.addConstant(wrappingAdd(second->offset(), wrappingNegate(first->offset())));
    for (unsigned i = 0; i < first->indexCount(); ++i) {
      Linear from = Linear::of(first->index(i));
      Linear to = Linear::of(second->index(i));
      if (first->dimension(i).stride != second->dimension(i).stride || !from.hasSameTerms(to)) return std::nullopt;
      to.addConstant(from.constant(), -1);
      if (magnitude(to.constant()) > maxOffset) return std::nullopt;
      distance.addConstant(to.constant(), first->dimension(i).stride);
    }
  }
  return magnitude(distance.constant()) <= maxOffset ? std::optional(distance.constant()) : std::nullopt;
}

Distance Dependences::bySubscript(const Side& a, const Linear& first, const Side& b, const Linear& second,
                                  int64_t step) const {
  int64_t factor = first.factorOf(a.counter);
  Linear restOfFirst = first;
  Linear restOfSecond = second;
  restOfFirst.remove(a.counter);
  restOfSecond.remove(b.counter);
  auto varies = [&](const Linear::Term& term) { return a.region.defines(term.value) || b.region.defines(term.value); };
  if (factor != second.factorOf(b.counter) || !restOfFirst.hasSameTerms(restOfSecond) ||
      std::ranges::any_of(restOfFirst.terms(), varies)) {
    return unknown;
  }
  restOfFirst.addConstant(second.constant(), -1);
  int64_t gap = restOfFirst.constant();
  if (factor == 0) return gap == 0 ? unknown : never;
  if (magnitude(gap) > maxOffset || magnitude(factor * step) > maxOffset) return unknown;
  // A multiple of the counter could wrap round, unless it is small or is a valid subscript in every iteration.
  auto cannotWrapRound = [&](const Side& side) {
    if (magnitude(factor) == 1 && side.counter->type == i32) return true;
    std::optional<Range> span =
        exactRange(Op::Mul, i32, ranges_.at(side.counter, side.access->block), {factor, factor});
    return (span && span->min >= 0) ||
           runsThroughout(side.access->block, *side.region.forest->loopOf(side.counter->block));
  };
  if (!cannotWrapRound(a) || !cannotWrapRound(b)) return unknown;
  return gap % (factor * step) == 0 ? exactly(gap / (factor * step)) : never;
}

/// By ranges, or by comparing a subscript with one that stays the same throughout.
bool Dependences::subscriptsDiffer(const Side& a, const Side& b, unsigned position) const {
  Value* first = a.access->operand(0)->index(position);
  Value* second = b.access->operand(0)->index(position);
  if (first == second || first->type != second->type) return false;
  if (intersect(ranges_.at(first, a.access->block), ranges_.at(second, b.access->block)).isEmpty()) return true;
  if (&a.region != &b.region || (a.region.defines(first) && a.region.defines(second))) return false;
  const Block* where = a.region.defines(first) ? a.access->block : b.access->block;
  if (ranges_.proves({Predicate::Ne, first, second}, where)) return true;
  // What the two have in common is part of the one that stays the same.
  auto [firstRest, secondRest] = withoutCommonTerms(first, second);
  return firstRest != first && ranges_.proves({Predicate::Ne, firstRest, secondRest}, where);
}

std::optional<Dependences::Rows> Dependences::asRows(const Side& side, const Linear& subscript) const {
  if (subscript.terms().size() != 2 || subscript.type() != i32) return std::nullopt;
  auto isColumn = [](const Linear::Term& term) { return term.factor == 1 && term.value->is(Op::Phi); };
  Linear::Term column = subscript.terms()[0];
  Linear::Term rowTerm = subscript.terms()[1];
  if (!isColumn(column)) std::swap(column, rowTerm);
  if (!isColumn(column) || rowTerm.factor < 1) return std::nullopt;
  const Block* block = side.access->block;
  Range columns = ranges_.at(column.value, block);
  Rows rows{Linear::of(rowTerm.value), Linear::of(column.value), nullptr, rowTerm.factor};

  if (rowTerm.factor > 1) {
    // The constant is whole rows and a few columns.
    int64_t wholeRows = (subscript.constant() + (subscript.constant() < 0 ? -1 : 1) * rows.length / 2) / rows.length;
    int64_t shift = subscript.constant() - wholeRows * rows.length;
    if (!isWithin(columns, {-shift, rows.length - 1 - shift})) return std::nullopt;
    rows.row.addConstant(wholeRows);
    rows.column.addConstant(shift);
  } else {
    if (!rowTerm.value->is(Op::Mul)) return std::nullopt;
    unsigned length = side.region.defines(rowTerm.value->operand(1)) ? 0 : 1;
    rows.lengthValue = rowTerm.value->operand(length);
    rows.row = Linear::of(rowTerm.value->operand(1 - length));
    rows.column.addConstant(subscript.constant());
    if (side.region.defines(rows.lengthValue) || columns.min < -subscript.constant() ||
        ranges_.maxDifference(column.value, rows.lengthValue, block) >= -subscript.constant()) {
      return std::nullopt;
    }
  }
  if (!visitsEveryRow(rows.row, block, *side.region.forest)) return std::nullopt;
  return rows;
}

Distance Dependences::bySubscripts(const Side& a, const Side& b, int64_t step) const {
  const Value* first = a.access->operand(0);
  const Value* second = b.access->operand(0);
  if (!alias_.mayShareObject(a.access->operand(0), b.access->operand(0))) return never;
  if (!haveSameShape(first, bytesOf(a.access), second, bytesOf(b.access)) || a.region.defines(first->operand(0))) {
    return unknown;
  }
  Distance distance = unknown;
  for (unsigned i = 0; i < first->indexCount() && !distance.isNever(); ++i) {
    Linear left = Linear::of(first->index(i), i32);
    Linear right = Linear::of(second->index(i), i32);
    if (!fitsInLowBits(first->index(i)) || !fitsInLowBits(second->index(i))) continue;
    Distance found = bySubscript(a, left, b, right, step);
    if (found.isUnknown() && subscriptsDiffer(a, b, i)) return never;
    std::optional<Rows> leftRows = found.isUnknown() ? asRows(a, left) : std::nullopt;
    std::optional<Rows> rightRows = leftRows ? asRows(b, right) : std::nullopt;
    if (rightRows && leftRows->lengthValue == rightRows->lengthValue && leftRows->length == rightRows->length) {
      found = combine(bySubscript(a, leftRows->row, b, rightRows->row, step),
                      bySubscript(a, leftRows->column, b, rightRows->column, step));
    }
    distance = combine(distance, found);
  }
  return distance;
}

Distance Dependences::distance(const Value* a, const Value* b, const CountedLoop& counted, const Loop& region) const {
  Distance found = bySubscripts({a, counted.counter, region}, {b, counted.counter, region}, counted.step);
  return found.isUnknown() && &region == counted.loop ? byOffsets(a, b, region) : found;
}

Distance Dependences::distanceIfFused(const Value* a, const CountedLoop& first, const Value* b,
                                      const CountedLoop& second) const {
  return bySubscripts({a, first.counter, *first.loop}, {b, second.counter, *second.loop}, first.step);
}

bool Dependences::areApart(const Value* a, const Value* b, const Loop& region) const {
  return bySubscripts({a, nullptr, region}, {b, nullptr, region}, 1).isNever();
}

/// Whether both subscripts are the same multiple of the counter, plus less than one step of that multiple.
bool Dependences::staysInOwnBand(const Value* a, const Value* b, unsigned position, const CountedLoop& counted) const {
  std::optional<Linear> fixedPart;
  Range spread = emptyRange;
  for (const Value* access : {a, b}) {
    Linear subscript = Linear::of(access->operand(0)->index(position));
    Linear rest(subscript.type());
    std::optional<Range> varying = Range{subscript.constant(), subscript.constant()};
    for (auto [value, factor] : subscript.terms()) {
      std::optional<Range> term = exactRange(Op::Mul, i32, ranges_.at(value, access->block), {factor, factor});
      if (value == counted.counter && (!term || term->min < 0)) return false;
      if (value == counted.counter || !counted.loop->defines(value)) {
        std::ignore = rest.addTerm(value, factor);
      } else {
        varying = term && varying ? exactRange(Op::Add, i32, *varying, *term) : std::nullopt;
      }
    }
    if (!varying || !isWithin(*varying, {-maxOffset, maxOffset}) || (fixedPart && rest != *fixedPart)) return false;
    fixedPart = rest;
    spread = unite(spread, *varying);
  }
  uint64_t factor = magnitude(fixedPart->factorOf(counted.counter));
  return factor <= maxOffset && magnitude(spread.max - spread.min) < factor * magnitude(counted.step);
}

bool Dependences::meetOnlyWithinIteration(const Value* a, const Value* b, const CountedLoop& counted) const {
  Distance known = distance(a, b, counted, *counted.loop);
  if (!known.isUnknown()) return known.isNeverOrZero();
  const Value* address = a->operand(0);
  if (!haveSameShape(address, bytesOf(a), b->operand(0), bytesOf(b)) || counted.loop->defines(address->operand(0))) {
    return false;
  }
  // Where the subscripts are equal, how far they stray from their counters limits how far those are apart.
  auto cannotBeLater = [&](const Value* first, const Value* second, unsigned position) {
    const Value* one = first->operand(0)->index(position);
    const Value* other = second->operand(0)->index(position);
    if (one->type != counted.counter->type || other->type != counted.counter->type) return false;
    int64_t above = ranges_.maxDifference(one, counted.counter, first->block);
    int64_t below = ranges_.maxDifference(counted.counter, other, second->block);
    return magnitude(above) < maxOffset && magnitude(below) < maxOffset && above + below < std::abs(counted.step);
  };
  bool notLater = false;
  bool notEarlier = false;
  for (unsigned i = 0; i < address->indexCount(); ++i) {
    if (staysInOwnBand(a, b, i, counted)) return true;
    notLater |= cannotBeLater(a, b, i);
    notEarlier |= cannotBeLater(b, a, i);
  }
  return notLater && notEarlier;
}

bool Dependences::allowsInterchange(std::span<Value* const> accesses, const CountedLoop& outer,
                                    const CountedLoop& inner) const {
  for (const Value* store : accesses) {
    if (!store->is(Op::Store)) continue;
    for (const Value* other : accesses) {
      Distance across = distance(store, other, outer, *outer.loop);
      if (across.isNeverOrZero()) continue;
      Distance along = distance(store, other, inner, *outer.loop);
      if (along.isNeverOrZero()) continue;
      if (across.isUnknown() || along.isUnknown() || (across.iterations < 0) != (along.iterations < 0)) return false;
    }
  }
  return true;
}

}  // namespace midend
