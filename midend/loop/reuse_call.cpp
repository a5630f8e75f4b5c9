#include "midend/loop/reuse_call.h"

#include <algorithm>
#include <unordered_map>

#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/ir/builder.h"
#include "midend/loop/analyses.h"
#include "midend/loop/loop_form.h"
#include "midend/utils/cfg.h"
#include "midend/utils/ssa_repair.h"

namespace midend {
namespace {

using namespace ir;

struct Reuse {
  Value* call;
  Value* beforeLoop;
  std::vector<Value*> spoilers;  ///< The writes that may change its result.
};

/// `hasLoop` remembers which functions have one.
bool isCostlyRead(const Value* call, std::unordered_map<const Function*, bool>& hasLoop) {
  if (!isRepeatableCall(call)) return false;
  const Function* callee = call->calledFunction();
  auto [known, isNew] = hasLoop.try_emplace(callee);
  if (isNew) known->second = hasCycle(*callee);
  return known->second || callee->effects.mayNotReturn;
}

std::optional<Reuse> examine(Value* call, const Loop& loop, MemoryWalker& memory) {
  if (loop.definesAnOperandOf(call)) return std::nullopt;
  Reuse reuse{call, loop.preheader()->terminator(), {}};
  bool isAlwaysSpoiled = memory.mayChangeIn(loop, call, [&](Value* write) {
    reuse.spoilers.push_back(write);
    return !loop.alwaysRuns(write->block);
  });
  return isAlwaysSpoiled ? std::nullopt : std::optional(reuse);
}

void apply(const Reuse& reuse, SsaRepair& repair) {
  Value* call = reuse.call;
  Function& function = call->block->function;
  Value* isValid = repair.createVariable(i32);
  Value* kept = repair.createVariable(call->type);
  Value* no = function.constant(i32, 0);
  Builder(reuse.beforeLoop).store(isValid, no);
  for (Value* spoiler : reuse.spoilers) Builder(spoiler).store(isValid, no);

  Builder test(call->block, call->location);
  Block* after = splitBlockBefore(call->next);
  Block* compute = moveTailToNewBlock(call);
  test.branch(test.compare(Predicate::Eq, test.load(i32, isValid), no), compute, after);
  call->replaceAllUsesWith(Builder(after->first()).load(call->type, kept));
  Builder record(compute->terminator());
  record.store(kept, call);
  record.store(isValid, function.constant(i32, 1));
}

}  // namespace

bool reuseCalls(Function& function, Context& context) {
  if (!hasCycle(function)) return false;
  LoopAnalyses analyses(function);
  std::vector<Reuse> reuses;
  std::unordered_map<const Function*, bool> hasLoop;
  for (const Block* block : function.blocks()) {
    const Loop* loop = analyses.loops.loopOf(block);
    if (!loop || !isPrepared(*loop)) continue;
    for (Value* call : block->instructions()) {
      std::optional<Reuse> reuse = isCostlyRead(call, hasLoop) ? examine(call, *loop, analyses.memory) : std::nullopt;
      if (reuse) reuses.push_back(std::move(*reuse));
    }
  }
  SsaRepair repair(function);
  for (const Reuse& reuse : reuses) apply(reuse, repair);
  repair.finish();
  context.count("reuse-call.call", reuses.size());
  return !reuses.empty();
}

}  // namespace midend
