#include "midend/vector/vectorize_outer.h"

#include "midend/context.h"
#include "midend/loop/edited_loops.h"
#include "midend/vector/stages.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxLevelsOut = 2;

}  // namespace

bool vectorizeOuterLoops(Function& function, Context& context) {
  if (!hasCycle(function) || context.target.vectorBytes == 0) return false;
  LoopAnalyses analyses(function);
  std::vector<Plan> plans;
  EditedLoops chosen;
  for (Loop* inner : innermostLoops(analyses.loops)) {
    if (!inner->parent || chosen.overlaps(*inner)) continue;
    Plan innerPlan;
    bool innerWillDo =
        makePlan(*inner, innerPlan, analyses, context.target) == nullptr && innerPlan.orderedSums.empty();
    if (innerWillDo) continue;
    Loop* outer = inner->parent;
    for (unsigned level = 0; level < maxLevelsOut; ++level) {
      if (!outer || isShortLoop(*outer) || chosen.overlaps(*outer)) break;
      if (Plan plan; makePlan(*outer, plan, analyses, context.target) == nullptr) {
        chosen.add(*outer);
        plans.push_back(std::move(plan));
        break;
      }
      outer = outer->parent;
    }
  }
  return carryOut(plans, context);
}

}  // namespace midend
