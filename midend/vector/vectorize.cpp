#include "midend/vector/vectorize.h"

#include "midend/context.h"
#include "midend/vector/stages.h"

namespace midend {
namespace {

using namespace ir;

bool hasVectors(const Loop& loop) {
  for (const Value* instruction : loop.blocks.back()->instructions()) {
    if (instruction->type.isVector()) return true;
  }
  return false;
}

}  // namespace

bool vectorizeLoops(Function& function, Context& context) {
  if (!hasCycle(function) || context.target.vectorBytes == 0) return false;
  LoopAnalyses analyses(function);
  std::vector<Plan> plans;
  for (Loop* loop : innermostLoops(analyses.loops)) {
    if (hasVectors(*loop)) continue;
    Plan plan;
    if (Obstacle obstacle = makePlan(*loop, plan, analyses, context.target)) {
      if (context.remarks) context.remark(loop->location(), std::string("did not vectorise this loop: ") + obstacle);
    } else {
      plans.push_back(std::move(plan));
    }
  }
  return carryOut(plans, context);
}

}  // namespace midend
