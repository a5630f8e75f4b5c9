#include "backend/passes/ssa/peephole/value_tracker.h"

namespace backend::peephole {
namespace {

constexpr unsigned maxSteps = 16;

}  // namespace

Reg ValueTracker::stepUp(Reg reg, unsigned bytes) const {
  const Instruction* definition = defUse_.definition(reg);
  if (definition == nullptr) return {};
  if (!definition->is(op::Copy) && !definition->is(op::Widen) && !definition->is(op::Bitcast)) return {};
  const Operand& source = (*definition)[1];
  if (!source.isVirtual() || source.isUndefined || source.bytes < bytes) return {};
  return function_.classOf(source.reg).count == 1 ? source.reg : Reg();
}

Reg ValueTracker::origin(Reg reg, unsigned bytes) const {
  for (unsigned step = 0; step < maxSteps; ++step) {
    Reg source = stepUp(reg, bytes);
    if (!source) break;
    reg = source;
  }
  return reg;
}

Reg ValueTracker::inBank(Reg reg, unsigned bytes, Bank bank) const {
  Reg found;
  for (unsigned step = 0; step < maxSteps && reg.isVirtual(); ++step) {
    if (function_.bankOf(reg) == bank) found = reg;
    reg = stepUp(reg, bytes);
  }
  return found;
}

Reg ValueTracker::sourceOfPart(const Operand& input) const {
  if (!input.isVirtual() || input.count != 1 || function_.classOf(input.reg).count == 1) return {};
  const Instruction* definition = defUse_.definition(input.reg);
  for (unsigned step = 0; step < maxSteps && definition != nullptr; ++step) {
    bool isInsert = definition->is(op::Insert);
    if (definition->is(op::Tuple) || (isInsert && (*definition)[3].value == input.part)) {
      const Operand& source = (*definition)[isInsert ? 2 : 1 + input.part];
      bool isWhole = source.isVirtual() && !source.isUndefined && function_.classOf(source.reg).count == 1;
      return isWhole && source.bytes >= input.bytes ? source.reg : Reg();
    }
    if ((!isInsert && !definition->is(op::Copy)) || (*definition)[1].part != 0) break;
    definition = defUse_.definition((*definition)[1].reg);
  }
  return {};
}

}  // namespace backend::peephole
