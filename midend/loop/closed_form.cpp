#include "midend/loop/closed_form.h"

#include <algorithm>
#include <bit>

#include "midend/analysis/evolution.h"
#include "midend/analysis/purity.h"
#include "midend/analysis/range_arithmetic.h"
#include "midend/context.h"
#include "midend/loop/analyses.h"
#include "midend/loop/building.h"
#include "midend/loop/edited_loops.h"
#include "midend/loop/trips.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

constexpr uint64_t minTripsIfKept = 16;

enum class Recurrence : uint8_t { Unknown, Counter, Flag, SumOfCounters, RepeatedShift, Ring };

/// The bits that `next` shifts the phi by, if it is a shift or a division by a power of two; else 0.
int64_t shiftOf(const Value* next, const Value* phi) {
  if (phi->type != i32 || (!isShift(next->op) && !next->is(Op::SDiv))) return 0;
  if (next->operand(0) != phi || !next->operand(1)->isConstant() || next->operand(1)->bits() <= 0) return 0;
  uint64_t amount = magnitude(next->operand(1)->bits());
  if (isShift(next->op)) return amount < i32.bits() ? static_cast<int64_t>(amount) : 0;
  return std::has_single_bit(amount) ? std::countr_zero(amount) : 0;
}

class ClosedForms {
 public:
  ClosedForms(const CountedLoop& counted, const Ranges& ranges)
      : counted_(counted), ranges_(ranges), loop_(*counted.loop), builder_(loop_.preheader()->terminator()) {
    builder_.location = loop_.location();
  }

  Recurrence classify(Value* phi) const {
    Value* next = nextOf(phi);
    if (asInduction(phi, loop_)) return Recurrence::Counter;
    if (!loop_.defines(next) && !phi->type.isVector()) return Recurrence::Flag;
    if (shiftOf(next, phi) != 0) return Recurrence::RepeatedShift;
    if (ringStepOf(phi)) return Recurrence::Ring;
    if (!phi->type.isScalarInteger()) return Recurrence::Unknown;
    Linear sum = Linear::of(next);
    auto isAffine = [&](const Linear::Term& term) { return term.value == phi || Evolution(loop_).stepOf(term.value); };
    return sum.factorOf(phi) == 1 && std::ranges::all_of(sum.terms(), isAffine) ? Recurrence::SumOfCounters
                                                                                : Recurrence::Unknown;
  }

  void replaceOutside(Value* phi) {
    Value* last = lastValue(phi);
    for (Use* use : phi->uses()) {
      if (!loop_.contains(use->user->block)) use->set(last);
    }
  }

 private:
  Value* nextOf(const Value* phi) const { return phi->incomingFrom(loop_.latch()); }
  Value* startOf(const Value* phi) const { return phi->incomingFrom(loop_.preheader()); }

  /// The invariant `step` of `phi = (phi + step) % M`, if no such sum is negative or wraps; else null.
  Value* ringStepOf(const Value* phi) const {
    const Value* next = nextOf(phi);
    if (phi->type != i32 || !isRemainder(next->op) || !next->operand(1)->isConstant()) return nullptr;
    const Value* sum = next->operand(0);
    int64_t modulus = next->operand(1)->bits();
    if (modulus <= 0 || !sum->is(Op::Add) || (sum->operand(0) != phi && sum->operand(1) != phi)) return nullptr;
    Value* step = sum->operand(sum->operand(0) == phi ? 1 : 0);
    bool staysInRing = !loop_.defines(step) && isWithin(ranges_.at(startOf(phi), loop_.header), {0, modulus - 1}) &&
                       isWithin(ranges_.at(step, loop_.header), {0, INT32_MAX - modulus});
    return staysInRing ? step : nullptr;
  }

  Value* lastInRing(const Value* phi) {
    auto wide = [&](Value* value) { return emitResize(builder_, value, i64, false); };
    auto reduced = [&](Value* value) {
      return emitBinaryWith(builder_, Op::URem, value, nextOf(phi)->operand(1)->bits());
    };
    Value* gain = emitBinary(builder_, Op::Mul, reduced(wide(trips_)), wide(ringStepOf(phi)));
    return emitResize(builder_, reduced(emitBinary(builder_, Op::Add, wide(startOf(phi)), gain)), i32, false);
  }

  Value* lastValue(Value* phi) {
    if (!trips_) trips_ = emitTrips(builder_, counted_);
    switch (classify(phi)) {
      case Recurrence::Counter: return emitValueAfter(builder_, *asInduction(phi, loop_), trips_);
      case Recurrence::Flag:
        return builder_.select(builder_.compare(counted_.predicate, counted_.start, counted_.bound), nextOf(phi),
                               startOf(phi));
      case Recurrence::SumOfCounters: return lastSum(phi);
      case Recurrence::Ring: return lastInRing(phi);
      default: return lastShifted(phi);
    }
  }

  /// Each term adds its first value `trips` times, and its step 0 + 1 + ... + (trips - 1) times.
  Value* lastSum(Value* phi) {
    Value* wide = emitResize(builder_, trips_, i64, false);
    // Whichever of trips and trips - 1 is even is the one that is halved, so the product is right modulo 2^64.
    Value* odd = emitBinaryWith(builder_, Op::Or, emitBinaryWith(builder_, Op::Add, wide, -1), 1);
    Value* triangle = emitBinary(builder_, Op::Mul, emitBinaryWith(builder_, Op::LShr, wide, 1), odd);
    triangle = emitResize(builder_, triangle, phi->type, false);
    Value* trips = emitResize(builder_, wide, phi->type, false);

    Linear sum = Linear::of(nextOf(phi));
    sum.remove(phi);
    Value* total = emitScaledAdd(builder_, startOf(phi), trips, sum.constant());
    for (auto [value, factor] : sum.terms()) {
      Value* firsts = emitBinary(builder_, Op::Mul, emitFirstValue(builder_, value, loop_), trips);
      Value* steps = emitBinary(builder_, Op::Mul, emitLinear(builder_, *Evolution(loop_).stepOf(value)), triangle);
      total = emitScaledAdd(builder_, total, emitBinary(builder_, Op::Add, firsts, steps), factor);
    }
    return total;
  }

  /// In 64 bits, where a shift by 32 or a little more still means what it says.
  Value* lastShifted(Value* phi) {
    const Value* next = nextOf(phi);
    int64_t bits = shiftOf(next, phi);
    Value* rounds = emitBinaryWith(builder_, Op::UMin, trips_, (i32.bits() + bits - 1) / bits);
    Value* count = emitResize(builder_, emitBinaryWith(builder_, Op::Mul, rounds, bits), i64, false);
    Value* value = emitResize(builder_, startOf(phi), i64, !next->is(Op::LShr));
    if (next->is(Op::SDiv)) {
      Value* lowBits =
          emitBinaryWith(builder_, Op::Add, emitBinary(builder_, Op::Shl, builder_.constant(i64, 1), count), -1);
      Value* bias = emitBinary(builder_, Op::And, emitBinaryWith(builder_, Op::AShr, value, i64.bits() - 1), lowBits);
      value = emitBinary(builder_, Op::Add, value, bias);
    }
    Op shift = next->is(Op::SDiv) ? Op::AShr : next->op;
    return emitResize(builder_, emitBinary(builder_, shift, value, count), i32, false);
  }

  const CountedLoop& counted_;
  const Ranges& ranges_;
  const Loop& loop_;
  Builder builder_;
  Value* trips_ = nullptr;
};

bool onlyComputes(const Loop& loop) {
  for (const Block* block : loop.blocks) {
    for (const Value* instruction : LinkedRange(block->first(), block->terminator())) {
      if (hasSideEffects(instruction)) return false;
    }
  }
  return true;
}

bool innerLoopsEnd(const Loop& loop, const Ranges& ranges) {
  return std::ranges::all_of(loop.children, [&](Loop* inner) {
    std::optional<CountedLoop> counted = asCounted(*inner);
    return counted && hasExactTrips(*counted, &ranges) && innerLoopsEnd(*inner, ranges);
  });
}

/// Whether nothing but counters passes from one iteration to the next: any other variable is only overwritten.
bool carriesOnlyCounters(const Loop& loop) {
  for (Value* phi : loop.header->phis()) {
    if (asInduction(phi, loop)) continue;
    for (const Use* use : phi->uses()) {
      if (loop.defines(use->user)) return false;
    }
  }
  return true;
}

void skipToLastIteration(const CountedLoop& counted) {
  const Loop& loop = *counted.loop;
  hideFromDebugger(loop);
  Builder builder(loop.preheader()->terminator());
  builder.location = loop.location();
  Value* skipped =
      emitBinaryWith(builder, Op::Sub, emitBinaryWith(builder, Op::UMax, emitTrips(builder, counted), 1), 1);
  for (Value* phi : loop.header->phis()) {
    if (std::optional<Induction> induction = asInduction(phi, loop)) {
      phi->setOperand(phi->incomingIndex(loop.preheader()), emitValueAfter(builder, *induction, skipped));
    }
  }
  loop.header->terminator()->isShortLoop = loop.isInnermost();
}

}  // namespace

bool computeClosedForms(Function& function, Context& context) {
  if (!hasCycle(function)) return false;
  LoopAnalyses analyses(function);
  const Ranges& ranges = analyses.ranges();
  EditedLoops edited;
  bool changed = false;
  for (Loop* loop : analyses.loops.innerFirst()) {
    std::optional<CountedLoop> counted = edited.overlaps(*loop) ? std::nullopt : asPlainCounted(*loop);
    if (!counted || !hasExactTrips(*counted, &ranges)) continue;
    ClosedForms forms(*counted, ranges);
    std::vector<Value*> results;
    for (Value* phi : loop->header->phis()) {
      if (loop->isUsedOutside(phi)) results.push_back(phi);
    }
    bool isIdle = onlyComputes(*loop) && innerLoopsEnd(*loop, ranges);
    bool isRemovable =
        isIdle && std::ranges::none_of(results, [&](Value* phi) { return forms.classify(phi) == Recurrence::Unknown; });
    // The costlier forms pay only if the loop goes, and no form does if a short loop stays.
    bool isShort = counted->expectedMaxTrips(ranges) < minTripsIfKept && !counted->constantTrips();
    if (!isRemovable && isShort) results.clear();
    std::erase_if(results, [&](Value* phi) {
      return !isRemovable && forms.classify(phi) != Recurrence::Counter && forms.classify(phi) != Recurrence::Flag;
    });
    for (Value* phi : results) forms.replaceOutside(phi);
    context.count("closed-form.value", results.size());
    changed |= !results.empty();
    if (!isRemovable && isIdle && !isShortLoop(*loop) && counted->expectedMaxTrips(ranges) > 1 &&
        carriesOnlyCounters(*loop)) {
      skipToLastIteration(*counted);
      edited.add(*loop);
      context.count("closed-form.last-iteration");
    }
    if (!isRemovable) continue;
    hideFromDebugger(*counted->loop);
    removeIterations(*counted);
    edited.add(*loop);
    context.count("closed-form.dead-loop");
  }
  return changed || edited.any();
}

}  // namespace midend
