#include "midend/lower/invariant_division.h"

#include "midend/context.h"
#include "midend/loop/analyses.h"
#include "midend/loop/loop_form.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

/// With a dividend of at most 2^31, the reciprocal's error adds at most 2^-31 to the quotient: less than 1 / d.
constexpr int64_t scale = int64_t{1} << 62;
constexpr uint64_t minTrips = 16;

Value* emitReciprocal(Value* divisor, const Loop& loop) {
  Builder builder(loop.preheader()->terminator());
  Value* wide = builder.resize(divisor, i64, true);
  // The loop may never divide, so a zero must not trap here.
  Value* safe =
      builder.select(builder.compare(Predicate::Eq, wide, builder.constant(i64, 0)), builder.constant(i64, 1), wide);
  Value* sign = builder.binaryWith(Op::Or, builder.binaryWith(Op::AShr, safe, 63), 1);
  return builder.binary(Op::Add, builder.binary(Op::SDiv, builder.constant(i64, scale), safe), sign);
}

void replaceDivision(Value* division, Value* reciprocal, bool mayBeNegative) {
  Builder builder(division);
  Value* dividend = division->operand(0);
  Value* quadruple = builder.binaryWith(Op::Shl, builder.resize(dividend, i64, mayBeNegative), 2);
  Value* quotient = builder.binary(Op::SMulHigh, quadruple, reciprocal);
  if (mayBeNegative) quotient = builder.binary(Op::Add, quotient, builder.binaryWith(Op::LShr, quotient, 63));
  Value* result = builder.resize(quotient, i32, false);
  if (isRemainder(division->op)) {
    result = builder.binary(Op::Sub, dividend, builder.binary(Op::Mul, result, division->operand(1)));
  }
  division->replaceWith(result);
}

/// The outermost loop before which the reciprocal can be computed, or null if that would not pay.
const Loop* loopToLeave(const Value* division, LoopAnalyses& analyses) {
  Loop* inner = analyses.loops.loopOf(division->block);
  const Loop* outermost = nullptr;
  for (const Loop* loop = inner; loop && isPrepared(*loop) && !loop->defines(division->operand(1));
       loop = loop->parent) {
    outermost = loop;
  }
  if (outermost != inner) return outermost;
  std::optional<CountedLoop> counted =
      inner && inner->alwaysRuns(division->block) ? asPlainCounted(*inner) : std::nullopt;
  return counted && !isShortLoop(*inner) && counted->expectedMaxTrips(analyses.ranges()) >= minTrips ? inner : nullptr;
}

}  // namespace

bool replaceInvariantDivisions(Function& function, Context& context) {
  if (!context.target.hasSlowDivision || !hasCycle(function)) return false;
  LoopAnalyses analyses(function);
  struct Plan {
    Value* division;
    const Loop* loop;
    bool mayBeNegative;
  };
  std::vector<Plan> plans;
  for (const Block* block : function.blocks()) {
    for (Value* division : block->instructions()) {
      if (!isDivision(division->op) || division->type != i32 || division->operand(1)->isConstant()) continue;
      const Loop* loop = loopToLeave(division, analyses);
      if (!loop) continue;
      const Ranges& ranges = analyses.ranges();
      bool isNatural =
          ranges.isNonNegative(division->operand(0), block) && ranges.isNonNegative(division->operand(1), block);
      if (isSignedDivision(division->op) || isNatural) plans.push_back({division, loop, !isNatural});
    }
  }
  // `value-number` merges the reciprocals of one divisor.
  for (const Plan& plan : plans) {
    replaceDivision(plan.division, emitReciprocal(plan.division->operand(1), *plan.loop), plan.mayBeNegative);
  }
  context.count("invariant-division.division", plans.size());
  return !plans.empty();
}

}  // namespace midend
