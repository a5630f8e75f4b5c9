// Carries the debug records over to machine IR.
#include "backend/debug/numbering.h"
#include "backend/mir/debug_values.h"
#include "backend/select/selector.h"
#include "midend/ir/debug_values.h"

namespace backend {

using ir::DebugValue;

void Selector::selectDebugRecords() {
  function.debug = std::make_unique<DebugValues>();
  DebugValues& debug = *function.debug;
  static_cast<ir::DebugRecords&>(debug) = static_cast<const ir::DebugRecords&>(*source_.debug);
  for (ir::DebugPart& part : debug.parts) part.home = selectDebugValue(part.home);
  for (ir::DebugPoint& point : debug.points) {
    for (ir::DebugBinding& binding : point.bindings) binding.value = selectDebugValue(binding.value);
  }
  settleDebugValues(function);
}

DebugValue Selector::selectDebugValue(const DebugValue& debugValue) const {
  if (debugValue.kind != DebugValue::Kind::Ssa) return debugValue;
  const Value& value = *debugValue.value;
  auto as = [&](DebugValue::Kind kind, uint32_t number) {
    return DebugValue{kind, number, nullptr, debugValue.addend};
  };
  if (value.is(ir::Op::Slot)) return as(DebugValue::Kind::Slot, slots_[value.id]);
  if (value.is(ir::Op::Symbol)) {
    bool isOwnVariable = !value.symbol->isFunction && value.symbol->isDefined() && !value.symbol->isThreadLocal;
    return isOwnVariable ? as(DebugValue::Kind::Symbol, value.symbol->id) : DebugValue();
  }
  Reg selected = selected_[value.id].reg;
  return selected ? as(DebugValue::Kind::Register, selected.index()) : DebugValue();
}

}  // namespace backend
