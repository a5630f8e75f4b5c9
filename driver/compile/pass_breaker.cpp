#include "driver/compile/pass_breaker.h"

#include <utility>

#include "backend/mir/function.h"
#include "driver/compile/stages.h"
#include "driver/compile/unit.h"
#include "midend/ir/module.h"

namespace driver {
namespace {

void invertFirstBranch(ir::Function& function) {
  for (const ir::Block* block : function.blocks()) {
    ir::Value* branch = block->terminator();
    if (!branch->is(ir::Op::Branch)) continue;
    ir::Block* ifTrue = branch->successor(0);
    branch->setSuccessor(0, branch->successor(1));
    branch->setSuccessor(1, ifTrue);
    return function.normalize();
  }
}

void invertFirstBranch(backend::MachineFunction& function) {
  for (const backend::Block* block : function.blocks) {
    backend::Instruction& branch = *block->terminator();
    if (!branch.isTwoWayBranch()) continue;
    std::swap(branch.branchTarget(true), branch.branchTarget(false));
    return function.updateCfg();
  }
}

}  // namespace

void PassBreaker::after(const Step& step, bool /*changed*/) {
  if (step.stage.label != pass_ || (!step.function.empty() && step.function != function_)) return;
  if (backend::MachineFunction* machine = step.unit.machineFunction(function_)) return invertFirstBranch(*machine);
  if (ir::Function* function = step.unit.ssaFunction(function_)) invertFirstBranch(*function);
}

}  // namespace driver
