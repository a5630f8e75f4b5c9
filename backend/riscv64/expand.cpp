// The last rewrite for RISC-V: an address of a symbol that serves one access becomes part of it.
//
//     a5 = lea [@count];  a5 = load-s32 [a5]    =>    a5 = load-s32 [@count]
//
// That takes two instructions in place of three. Until now the address was better apart, to be shared and hoisted.
#include <optional>

#include "backend/analysis/effects.h"
#include "backend/analysis/physical_liveness.h"
#include "backend/riscv64/opcodes.h"
#include "backend/riscv64/target.h"

namespace backend::riscv64 {
namespace {

constexpr unsigned maxDistance = 8;

/// The next instruction that names the register, if that only uses it as the base of an access.
Instruction* nextAccessBy(const MachineFunction& function, const Instruction& lea) {
  Reg base = lea.result();
  Instruction* at = lea.next();
  for (unsigned distance = 0; at != nullptr && distance < maxDistance; ++distance, at = at->next()) {
    if (!(readUnits(function, *at) | writtenUnits(function, *at)).has(base)) continue;
    bool storesIt = at->mayStore() && (*at)[1].reg == base;
    return (at->mayLoad() || at->mayStore()) && at->address().base == base && !storesIt ? at : nullptr;
  }
  return nullptr;
}

}  // namespace

void RiscvTarget::expandPseudos(MachineFunction& function) const {
  std::optional<PhysicalLiveness> liveness;
  for (const Block* block : function.blocks) {
    for (Instruction& lea : *block) {
      if (!lea.is(op::Lea) || lea.anchor().kind != Anchor::Kind::Symbol) continue;
      Instruction* access = nextAccessBy(function, lea);
      if (access == nullptr) continue;
      if (!liveness) liveness.emplace(function);
      if (access->result() != lea.result() && liveness->isLiveAfter(*access, lea[0].units())) continue;
      Address address = lea.address().plus(access->address().offset);
      address.facts = access->facts();
      if (!acceptsAddress(access->opcode(), access->accessBytes(), address)) continue;
      access->setAddress(address);
      lea.erase();
    }
  }
}

}  // namespace backend::riscv64
