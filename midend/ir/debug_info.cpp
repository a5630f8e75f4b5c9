#include "midend/ir/debug_info.h"

namespace ir {

bool DebugInfo::hasTruthfulHome(const DebugVariable& variable) const {
  if (variable.kind != DebugVariable::Kind::Static) {
    return !variable.isStale && !(variable.isShared && areSharedLocalsStale);
  }
  return !staleSymbols.contains(variable.symbol) && !(variable.isShared && areSharedStaticsStale);
}

uint64_t DebugInfo::sizeOf(uint32_t type) const {
  using Kind = DebugType::Kind;
  uint64_t count = 1;
  for (; types[type].kind >= Kind::Const && types[type].kind <= Kind::Array; type = types[type].element) {
    if (types[type].kind == Kind::Array) count *= types[type].size;
  }
  return count * types[type].size;
}

}  // namespace ir
