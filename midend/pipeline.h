#pragma once

#include <span>
#include <string_view>

#include "midend/context.h"

namespace ir {
class Function;
class Module;
}  // namespace ir

namespace midend {

/// One row of the pipeline. Exactly one of the two functions is set; it returns whether it changed anything.
/// Every SSA pass is optional, and -O0 runs none: the back end accepts any valid IR.
struct Pass {
  std::string_view name;  ///< A pass that runs several times has the same name in each row.
  std::string_view purpose;
  bool (*onFunction)(ir::Function&, Context&) = nullptr;
  bool (*onModule)(ir::Module&, Context&) = nullptr;
};

/// The passes of -O2, in order. Each row runs over the whole module before the next starts.
std::span<const Pass> pipeline();

/// These run a pass and normalise what it changed. The function must have a body. A pass that found nothing to do in
/// a function is skipped until that function, or anything across the module, has changed.
bool runOnFunction(const Pass& pass, ir::Function& function, Context& context);
bool runOnModule(const Pass& pass, ir::Module& module, Context& context);

}  // namespace midend
