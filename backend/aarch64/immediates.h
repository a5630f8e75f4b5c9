#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

/// Which constants AArch64 can encode, and how the others are built. `bytes` is the width of the operation, and
/// values are sign-extended from it.
namespace backend::aarch64 {

/// How far an extended register, or the index of an address, can be shifted.
constexpr unsigned maxExtendShift = 4;

constexpr bool isPowerOfTwo(int64_t value) {
  return value > 0 && std::has_single_bit(static_cast<uint64_t>(value));
}

constexpr unsigned log2(int64_t powerOfTwo) {
  return std::countr_zero(static_cast<uint64_t>(powerOfTwo));
}

/// Twelve bits, perhaps shifted left by twelve. The assembler swaps `add` and `sub` for a negative one.
bool isArithmeticImmediate(int64_t value);

/// A rotated run of ones, repeated at an interval of 2, 4, 8, 16, 32 or 64 bits.
bool isLogicalImmediate(int64_t value, unsigned bytes);

/// The bits of a float that `fmov` can make: (16 to 31) / 16 times 2 to the (-3 to 4), of either sign.
bool isFloatImmediate(int64_t bits, unsigned bytes);

/// One `mov`, then a `movk` for each 16-bit piece that is still wrong.
struct ConstantRecipe {
  struct Patch {
    uint16_t bits;
    unsigned shift;
  };

  int64_t first;
  std::vector<Patch> patches;
};
ConstantRecipe recipeFor(int64_t value, unsigned bytes);

/// How `movi` or `mvni` fills every lane with a value.
struct VectorImmediate {
  uint8_t byte;
  unsigned shift;
  bool isInverted;
};
std::optional<VectorImmediate> asVectorImmediate(int64_t value, unsigned laneBytes);

}  // namespace backend::aarch64
