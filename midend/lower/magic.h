#pragma once

#include <cstdint>

namespace midend {

/// Granlund and Montgomery's reciprocal: n / d == floor(n * multiplier / 2^shift) for every n below 2^bits.
/// For a signed n down to -2^bits, the same expression is one less than the quotient rounded towards zero.
struct Magic {
  uint64_t multiplier;  ///< Its low 64 bits.
  bool hasBit64;        ///< Only for 64-bit dividends.
  unsigned shift;
};

/// The smallest shift of at least `minShift` that works. The divisor is no power of two, and `bits` is at most 64.
Magic findMagic(uint64_t divisor, unsigned bits, unsigned minShift);

}  // namespace midend
