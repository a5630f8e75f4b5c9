#pragma once

#include "backend/mir/function.h"

namespace backend {

/// Finds the narrow writes that a pass must neither drop nor move across a call, even though their value is there
/// already. AArch64's calls preserve only the low half of v8 to v15:
///
///     call @work
///     v8 = copy.64 v8
///     store.128 [slot0], v8
///
/// The upper half that this stores holds no value, which happens when a scalar shares a register with a vector.
/// But without the copy, the store would read a unit that the call has destroyed.
class NarrowWrites {
 public:
  explicit NarrowWrites(const MachineFunction& function);

  bool mustStay(const Instruction& instruction) const;

 private:
  /// Empty unless the function reads past a narrow write somewhere, as few do.
  UnitSet pinned_;
};

}  // namespace backend
