#include <algorithm>

#include "midend/ir/module.h"
#include "midend/pipeline.h"

namespace midend {

bool runOnFunction(const Pass& pass, ir::Function& function, Context& context) {
  if (std::ranges::count(function.idlePasses, pass.name) > 0) return false;
  if (!pass.onFunction(function, context)) {
    function.idlePasses.push_back(pass.name);
    return false;
  }
  function.normalize();
  function.compact();
  return true;
}

bool runOnModule(const Pass& pass, ir::Module& module, Context& context) {
  if (!pass.onModule(module, context)) return false;
  for (ir::Function* function : module.functions()) {
    function->normalize();
    function->compact();
  }
  return true;
}

}  // namespace midend
