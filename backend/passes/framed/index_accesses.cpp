#include "backend/passes/framed/index_accesses.h"

#include <algorithm>

#include "backend/analysis/effects.h"
#include "backend/mir/context.h"
#include "backend/mir/target.h"

namespace backend {
namespace {

constexpr unsigned maxDistance = 64;

bool isPointerStep(const MachineFunction& function, const Instruction& step) {
  return (step.is(op::Add) || step.is(op::Sub)) && step.shape.bytes == 8 && step[2].isImmediate() &&
         step.result() == step[1].reg && !function.target.registers.reserved.has(step.result());
}

/// Whether the instruction's only use of `pointer` is as a base with an offset.
bool usesOnlyAsBase(const Instruction& access, Reg pointer) {
  if (!access.hasAddress() || access.has(NoAccess) ||
      std::ranges::count(access.operands, pointer, &Operand::reg) != 1) {
    return false;
  }
  Address address = access.address();
  return address.base == pointer && !address.index && !address.anchor;
}

/// Looks up or down the block for an access to take the step in.
/// Returns how the access that took the step in updates its base, or None.
Address::Update foldStep(const MachineFunction& function, const Instruction& step, bool upwards) {
  Reg pointer = step.result();
  int64_t distance = step.is(op::Add) ? step[2].value : -step[2].value;
  int64_t adjustment = upwards ? -distance : distance;
  auto isLegal = [&](const Instruction& access, const Address& address) {
    return function.target.acceptsAddress(access.opcode(), access.accessBytes(), address);
  };
  std::vector<Instruction*> crossed;
  Instruction* at = upwards ? step.previous() : step.next();
  for (unsigned count = 0; at != nullptr && count < maxDistance; ++count, at = upwards ? at->previous() : at->next()) {
    if (!(readUnits(function, *at) | writtenUnits(function, *at)).has(pointer)) continue;
    if (!usesOnlyAsBase(*at, pointer)) break;
    Address address = at->address();
    // The access can take the step if it is at the pointer's old value, or at its new one.
    int64_t fromOldPointer = upwards ? address.offset : address.offset + distance;
    address.update = fromOldPointer == 0 ? Address::Update::After : Address::Update::Before;
    address.offset = distance;
    if ((fromOldPointer == 0 || fromOldPointer == distance) && isLegal(*at, address)) {
      at->setAddress(address);
      for (Instruction* access : crossed) access->setAddress(access->address().plus(adjustment));
      return address.update;
    }
    if (!isLegal(*at, at->address().plus(adjustment))) break;
    crossed.push_back(at);
  }
  return Address::Update::None;
}

}  // namespace

bool runIndexAccesses(MachineFunction& function, Context& context) {
  if (!function.target.facts.hasPostIncrement) return false;
  bool changed = false;
  for (const Block* block : function.blocks) {
    for (Instruction& step : *block) {
      if (!isPointerStep(function, step)) continue;
      Address::Update update = foldStep(function, step, true);
      if (update == Address::Update::None) update = foldStep(function, step, false);
      if (update == Address::Update::None) continue;
      step.erase();
      context.count(update == Address::Update::After ? "index-accesses.post" : "index-accesses.pre");
      changed = true;
    }
  }
  return changed;
}

}  // namespace backend
