#pragma once

#include "midend/ir/op.h"
#include "midend/ir/type.h"

namespace ir {
class Value;

/// All that the mid-end may know about the machine. Each target fills one in.
struct TargetFacts {
  unsigned integerRegisters = 14;  ///< How many the allocator can use.
  unsigned vectorBytes = 0;        ///< The widest vector: 0, 16 or 32. A target with 32 has 16 too.

  /// One access can add base + index * scale + offset, for a scale of 1, 2, 4 or 8. If false it can add base + offset,
  /// or base + index * the size of the access.
  bool hasIndexWithOffset = false;
  /// Without this an access can only add base + offset, for any offset of 12 bits with a sign.
  bool hasIndex = true;
  /// An access can sign-extend a 32-bit index for free.
  bool hasNarrowIndex = false;
  /// An access can advance its base register for free.
  bool hasPostIncrement = false;
  /// An i32 fills its register with its sign, so extending it that way is free, and with zeros is not.
  bool keepsWordsSignExtended = false;
  /// One instruction chooses between two registers. Without that, a Select is a branch.
  bool hasSelect = true;

  /// A multiplication by a reciprocal that is computed before a loop beats a 32-bit division in it.
  bool hasSlowDivision = false;

  /// The target's own list of vector operations. Ask canSelect instead, which knows the rules common to all.
  bool (*supportsVector)(Op op, Type type) = [](Op, Type) { return false; };
  /// Whether each lane may be shifted by a count of its own.
  bool hasLaneShifts = false;
  bool shiftsLanesApart(Type type) const { return hasLaneShifts && type.bits() >= 32; }

  /// Whether the back end can select `op` on this type. It can for every scalar. For a comparison, a conversion and
  /// Extract, `type` is the operand's; a conversion keeps the lane count and the element width. Shifts are asked about
  /// constant counts, and Reduce by its combining operation.
  bool canSelect(Op op, Type type) const;
  /// The same of an instruction that exists. Selection refuses exactly those for which this is false.
  bool canSelect(const Value& instruction) const;
};

/// The type that an instruction works on, which is not always that of its result.
Type workingType(const Value& instruction);

}  // namespace ir
