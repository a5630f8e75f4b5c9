#include "midend/ir/module.h"
#include "midend/pipeline.h"

namespace midend {

bool runOnFunction(const Pass& pass, ir::Function& function, Context& context) {
  if (!pass.onFunction(function, context)) return false;
  function.normalize();
  return true;
}

bool runOnModule(const Pass& pass, ir::Module& module, Context& context) {
  if (!pass.onModule(module, context)) return false;
  for (ir::Function* function : module.functions()) function->normalize();
  return true;
}

}  // namespace midend
