#include "midend/lower/magic.h"

#include <algorithm>

namespace midend {

Magic findMagic(uint64_t divisor, unsigned bits, unsigned minShift) {
  __extension__ using Wide = unsigned __int128;
  for (unsigned shift = std::max(bits, minShift);; ++shift) {
    Wide powerLessOne = shift == 128 ? ~Wide{0} : (Wide{1} << shift) - 1;
    Wide multiplier = powerLessOne / divisor + 1;
    // The multiplier is too large by error / divisor. Times n / 2^shift, that must stay below 1 / divisor.
    Wide error = multiplier * divisor - powerLessOne - 1;
    if (error <= Wide{1} << (shift - bits)) return {static_cast<uint64_t>(multiplier), (multiplier >> 64) != 0, shift};
  }
}

}  // namespace midend
