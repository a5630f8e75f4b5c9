#include "midend/loop/version_loop.h"

#include <algorithm>

#include "midend/analysis/cost.h"
#include "midend/analysis/evolution.h"
#include "midend/analysis/purity.h"
#include "midend/analysis/reduction.h"
#include "midend/context.h"
#include "midend/loop/analyses.h"
#include "midend/loop/building.h"
#include "midend/loop/exit_test.h"
#include "midend/loop/loop_form.h"
#include "midend/loop/walks.h"
#include "midend/utils/cfg.h"
#include "midend/utils/emit.h"
#include "midend/utils/ssa_repair.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxLoopSize = 80;
constexpr size_t maxChecks = 8;
constexpr uint64_t maxStoreStep = 64;

struct Check {
  Value* load;
  Value* store;
  int64_t step = 0;  ///< Of the store, in bytes.
};

struct Versioning {
  Loop* loop;
  ExitTest test;
  std::vector<Value*> hoisted;  ///< In program order.
  std::vector<Check> checks;
};

class Planner {
 public:
  Planner(Loop& loop, AliasAnalysis& alias) : loop_(loop), alias_(alias) {}

  std::optional<Versioning> plan() {
    accesses_ = plainAccessesOf(loop_).value_or(std::vector<Value*>());
    if (std::ranges::none_of(accesses_, [&](const Value* access) { return !loop_.defines(access->operand(0)); })) {
      return std::nullopt;
    }
    findHoisted();
    for (Check& check : checks_) check.step = stepOf(check.store).value_or(0);
    if (checks_.empty() || checks_.size() > maxChecks || !isRegular() || isRegularAlready()) return std::nullopt;
    std::optional<ExitTest> test = findExitTest(loop_, &isHoisted_);
    if (!test || test->branch->block != loop_.header) return std::nullopt;
    return Versioning{&loop_, *test, hoisted_, checks_};
  }

 private:
  void findHoisted() {
    isHoisted_.resize(loop_.header->function.valueCount());
    auto isReady = [&](const Use& use) { return !loop_.defines(use.value) || isHoisted_[use.value->id]; };
    bool isAfterStore = false;
    for (const Block* block : loop_.blocks) {
      for (Value* instruction : LinkedRange(block->firstNonPhi(), block->terminator())) {
        isAfterStore |= instruction->is(Op::Store);
        if (!std::ranges::all_of(instruction->operandUses(), isReady) || !canHoist(instruction, isAfterStore)) continue;
        isHoisted_[instruction->id] = true;
        hoisted_.push_back(instruction);
        if (instruction->is(Op::Load)) addChecks(instruction);
      }
    }
  }

  /// Loads run before the checks, so none may use an address that a store could have changed by then.
  bool canHoist(const Value* instruction, bool isAfterStore) const {
    if (!instruction->is(Op::Load)) return isPure(instruction) && isSafeToSpeculate(instruction);
    if (isAfterStore && loop_.defines(instruction->operand(0))) return false;
    return loop_.alwaysRuns(instruction->block) || isSafeToSpeculate(instruction);
  }

  void addChecks(Value* load) {
    for (Value* store : accesses_) {
      if (!store->is(Op::Store)) continue;
      bool mayMeet = loop_.defines(store->operand(0)) ? alias_.mayShareObject(load->operand(0), store->operand(0))
                                                      : alias_.mayAlias(rangeOf(load), rangeOf(store));
      if (mayMeet) checks_.push_back({load, store});
    }
  }

  std::optional<int64_t> stepOf(const Value* access) const {
    std::optional<Linear> step = Evolution(loop_, &isHoisted_).byteStepOf(access->operand(0));
    return step && step->isConstant() ? std::optional(step->constant()) : std::nullopt;
  }

  /// Whether the checks can be made, and the loop will then be one that other passes do well on.
  bool isRegular() const {
    auto canBeMade = [&](const Check& check) {
      uint64_t step = magnitude(check.step);
      return step >= accessType(check.store).bytes() && step <= maxStoreStep && check.store->block != loop_.header &&
             loop_.alwaysRuns(check.store->block);
    };
    for (Value* phi : loop_.header->phis()) {
      if (!asInduction(phi, loop_) && !reductionOf(phi, loop_)) return false;
    }
    return std::ranges::all_of(checks_, canBeMade) &&
           std::ranges::all_of(accesses_, [&](const Value* access) { return stepOf(access).has_value(); });
  }

  /// Then the loads give only data, and the vectoriser has checks of its own for those.
  bool isRegularAlready() const {
    auto hasStep = [&](const Value* access) { return Evolution(loop_).byteStepOf(access->operand(0)).has_value(); };
    return findExitTest(loop_) && std::ranges::all_of(accesses_, hasStep);
  }

  Loop& loop_;
  AliasAnalysis& alias_;
  std::vector<Value*> accesses_;
  std::vector<Value*> hoisted_;
  std::vector<bool> isHoisted_;  ///< By value id.
  std::vector<Check> checks_;
};

/// Goes on in a new block if the condition holds.
void require(Builder& builder, Value* condition, Block* otherwise) {
  Block* next = builder.function().createBlock();
  builder.branch(condition, next, otherwise);
  builder.moveToEnd(next);
}

void version(const Versioning& plan, SsaRepair& repair) {
  Loop& loop = *plan.loop;
  Function& function = loop.header->function;
  Block* fallback = function.createBlock();
  Cloner cloner(function);
  cloner.map(loop.preheader(), fallback);
  cloneLoop(loop, cloner, repair);
  Builder(fallback).jump(cloner[loop.header]);
  cloner[loop.header]->terminator()->isShortLoop = true;

  for (Value* instruction : plan.hoisted) {
    if (instruction->block == loop.header) instruction->moveBefore(loop.preheader()->terminator());
  }
  Prologue prologue(loop);
  Builder& builder = prologue.builder;
  Value* trips = emitPasses(builder, loop, plan.test);
  require(builder, builder.compare(Predicate::Ne, trips, builder.constant(i64, 0)), fallback);

  // The first iteration is now certain.
  Value* passes = emitFitsSpans(builder, trips);
  for (Value* instruction : plan.hoisted) {
    if (loop.defines(instruction)) instruction->moveBefore(passes);
  }
  for (auto [load, store, step] : plan.checks) {
    Span read = emitSpan(builder, emitWalk(builder, load, loop, 0), trips);
    Span written = emitSpan(builder, emitWalk(builder, store, loop, step), trips);
    passes = builder.binary(Op::And, passes, emitAreApart(builder, read, written));
  }
  require(builder, passes, fallback);
  prologue.close();
}

}  // namespace

bool versionLoops(Function& function, Context& context) {
  if (!hasCycle(function) || isTooLargeToGrow(function)) return false;
  LoopAnalyses analyses(function);
  std::vector<Versioning> plans;
  for (Loop* loop : analyses.loops.innerFirst()) {
    if (!loop->isInnermost() || !isPrepared(*loop) || isShortLoop(*loop) || loop->instructionCount() > maxLoopSize) {
      continue;
    }
    if (std::optional<Versioning> plan = Planner(*loop, analyses.alias).plan()) plans.push_back(*plan);
  }
  SsaRepair repair(function);
  for (const Versioning& plan : plans) version(plan, repair);
  repair.finish();
  context.count("version-loop.loop", plans.size());
  return !plans.empty();
}

}  // namespace midend
