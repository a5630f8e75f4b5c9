#pragma once

#include "backend/analysis/def_use.h"

namespace backend::peephole {

/// Answers "where else do these bits live?" by stepping upwards through copies, `widen`, bit casts and tuples.
/// It stops at physical registers, whose lives must stay short, and at anything that changes the bits.
class ValueTracker {
 public:
  ValueTracker(const MachineFunction& function, const DefUse& defUse) : function_(function), defUse_(defUse) {}

  /// The earliest virtual register known to hold the low `bytes` of `reg`, perhaps `reg` itself.
  Reg origin(Reg reg, unsigned bytes) const;
  /// The earliest such register in `bank`, or none.
  Reg inBank(Reg reg, unsigned bytes, Bank bank) const;

  /// For an input that reads one part of a tuple: the register that the part was built from, or none.
  Reg sourceOfPart(const Operand& input) const;

 private:
  /// The register that `reg` got these bytes from, or none.
  Reg stepUp(Reg reg, unsigned bytes) const;

  const MachineFunction& function_;
  const DefUse& defUse_;
};

}  // namespace backend::peephole
