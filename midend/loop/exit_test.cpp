#include "midend/loop/exit_test.h"

#include <algorithm>

#include "midend/analysis/conditions.h"
#include "midend/analysis/evolution.h"
#include "midend/loop/trips.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

/// A value as another plus a constant.
std::pair<Value*, int64_t> withoutConstant(Value* value) {
  if (value->is(Op::Address) && value->indexCount() == 0) return {value->operand(0), value->offset()};
  if (value->is(Op::Add) && value->operand(1)->isConstant()) return {value->operand(0), value->operand(1)->bits()};
  return {value, 0};
}

/// Whether the number of times that the test passes can be computed before the loop.
bool isCountable(const ExitTest& test) {
  Type type = test.induction.phi->type;
  int64_t step = test.induction.step.constant();
  Predicate predicate = step > 0 ? test.predicate : swapped(test.predicate);
  bool isStrict = predicate == Predicate::Ne || predicate == Predicate::Lt || predicate == Predicate::ULt;
  if (!test.induction.step.isConstant() || step == 0 || magnitude(step) > maxSubscriptStep) return false;
  if (type == i32) return isStrict && magnitude(step) == 1;
  return type.bits() == 64 && (isStrict || predicate == Predicate::Le || predicate == Predicate::ULe);
}

}  // namespace

std::optional<ExitTest> findExitTest(const Loop& loop, const std::vector<bool>* isUniform) {
  auto exits = [&](const Block* block) { return loop.exitsFrom(block); };
  if (std::ranges::count_if(loop.blocks, exits) != 1) return std::nullopt;
  Value* branch = (*std::ranges::find_if(loop.blocks, exits))->terminator();
  if (!branch->is(Op::Branch) || !branch->operand(0)->is(Op::ICmp)) return std::nullopt;
  bool staysIfTrue = loop.contains(branch->successor(0));
  Condition condition = staysIfTrue ? conditionOf(branch->operand(0)) : conditionOf(branch->operand(0)).negated();
  auto varies = [&](const Value* value) { return !Evolution(loop, isUniform).isUnchanging(value); };
  if (varies(condition.right)) condition = condition.mirrored();
  auto [phi, offset] = withoutConstant(condition.left);
  std::optional<Induction> induction = asInduction(phi, loop);
  if (!induction || varies(condition.right)) return std::nullopt;
  ExitTest test{branch,         branch->successor(staysIfTrue ? 1 : 0), *induction, offset, condition.predicate,
                condition.right};
  return isCountable(test) ? std::optional(test) : std::nullopt;
}

Value* emitPasses(Builder& builder, Loop& loop, const ExitTest& test) {
  auto asInteger = [&](Value* value) { return value->type == ptr ? builder.convert(Op::PtrToInt, value, i64) : value; };
  Value* start = emitBinaryWith(builder, Op::Add, asInteger(test.induction.start), test.offset);
  CountedLoop counted{&loop,          start,   start,   nullptr, asInteger(test.bound), test.induction.step.constant(),
                      test.predicate, nullptr, nullptr, nullptr};
  return emitResize(builder, emitTrips(builder, counted), i64, false);
}

}  // namespace midend
