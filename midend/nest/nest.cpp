#include "midend/nest/nest.h"

#include <algorithm>

#include "midend/analysis/purity.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxDepth = 6;

bool dependsOn(const Value* value, const CountedLoop& counted, unsigned depth) {
  if (value == counted.counter) return true;
  if (!counted.loop->defines(value) || value->is(Op::Phi)) return false;
  return depth == maxDepth || std::ranges::any_of(value->operandUses(), [&](const Use& use) {
           return dependsOn(use.value, counted, depth + 1);
         });
}

}  // namespace

std::optional<Nest> asNest(Loop& outer) {
  if (outer.children.size() != 1 || isShortLoop(outer)) return std::nullopt;
  Loop& inner = *outer.children[0];
  std::optional<CountedLoop> outerCounted = asPlainCounted(outer);
  std::optional<CountedLoop> innerCounted = asPlainCounted(inner);
  if (!outerCounted || !innerCounted) return std::nullopt;
  Nest nest{*outerCounted, *innerCounted, {}, {}, {}};
  for (const Block* block : std::span(outer.blocks).subspan(1)) {
    if (inner.contains(block)) continue;
    if (!block->terminator()->is(Op::Jump) || block->hasPhis()) return std::nullopt;
    std::vector<Value*>& part = block->id < inner.header->id ? nest.before : nest.after;
    for (Value* instruction : LinkedRange(block->first(), block->terminator())) part.push_back(instruction);
  }
  std::optional<std::vector<Value*>> accesses = plainAccessesOf(outer);
  if (!accesses) return std::nullopt;
  nest.accesses = std::move(*accesses);
  return nest;
}

bool Nest::isRectangular() const {
  return !outer.loop->defines(inner.start) && !outer.loop->defines(inner.bound);
}

bool Nest::isPerfect(AliasAnalysis& alias) const {
  auto isRepeatable = [&](const Value* instruction) {
    if (!instruction->is(Op::Load)) return isPure(instruction);
    return std::ranges::none_of(accesses, [&](const Value* other) {
      return other->is(Op::Store) && alias.mayShareObject(other->operand(0), instruction->operand(0));
    });
  };
  return std::ranges::all_of(before, isRepeatable) &&
         std::ranges::all_of(after, [&](const Value* instruction) { return instruction == outer.next; });
}

bool carriesOnlyCounter(const CountedLoop& counted) {
  return counted.loop->header->first() == counted.counter && counted.counter->next == counted.test &&
         !counted.loop->isUsedOutside(counted.counter);
}

uint64_t strideAlong(const Value* access, const CountedLoop& counted) {
  constexpr uint64_t far = 1 << 20;
  FlatAddress flat = flatten(access->operand(0));
  auto isIndirect = [&](const Linear::Term& term) {
    return term.value != counted.counter && dependsOn(term.value, counted, 0);
  };
  if (dependsOn(flat.base, counted, 0) || std::ranges::any_of(flat.offset.terms(), isIndirect)) return far;
  return magnitude(flat.offset.factorOf(counted.counter) * counted.step);
}

int64_t interchangeGain(const Nest& nest) {
  int64_t gain = 0;
  for (const Value* access : nest.accesses) {
    if (!nest.inner.loop->defines(access)) continue;
    gain += static_cast<int64_t>(std::min(strideAlong(access, nest.inner), cacheLineBytes));
    gain -= static_cast<int64_t>(std::min(strideAlong(access, nest.outer), cacheLineBytes));
  }
  return gain;
}

}  // namespace midend
