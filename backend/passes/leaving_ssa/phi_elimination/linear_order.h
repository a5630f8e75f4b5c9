#pragma once

namespace backend {

class MachineFunction;

/// Reorders the blocks of a large function so that its main line comes first and the side exits after it.
///
///     b0: br.eq b1, b2;  b1: ret;  b2: ...     =>     b0: br.eq b2, b1;  b1: ...;  b2: ret
///
/// A live range is a list of segments in layout order, and a side exit in the middle cuts every range that is not
/// needed there. With many values and many exits, that product would be the size of the ranges.
void putSideExitsLast(MachineFunction& function);

}  // namespace backend
