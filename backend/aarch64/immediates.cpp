#include "backend/aarch64/immediates.h"

#include <bit>

#include "backend/mir/instruction.h"

namespace backend::aarch64 {
namespace {

constexpr unsigned pieceBits = 16;

std::vector<ConstantRecipe::Patch> differingPieces(uint64_t have, uint64_t want, unsigned bytes) {
  std::vector<ConstantRecipe::Patch> patches;
  for (unsigned shift = 0; shift < 8 * bytes; shift += pieceBits) {
    auto piece = static_cast<uint16_t>(want >> shift);
    if (static_cast<uint16_t>(have >> shift) != piece) patches.push_back({piece, shift});
  }
  return patches;
}

/// `movz` starts from all zeros and `movn` from all ones, and either sets one piece as well.
ConstantRecipe recipeFrom(uint64_t background, int64_t value, unsigned bytes) {
  std::vector<ConstantRecipe::Patch> patches = differingPieces(background, value, bytes);
  if (!patches.empty()) {
    auto [bits, shift] = patches.front();
    background &= ~(uint64_t{UINT16_MAX} << shift);
    background |= uint64_t{bits} << shift;
    patches.erase(patches.begin());
  }
  return {signExtended(static_cast<int64_t>(background), bytes), patches};
}

}  // namespace

bool isArithmeticImmediate(int64_t value) {
  uint64_t magnitude = value < 0 ? -static_cast<uint64_t>(value) : value;
  return (magnitude & ~uint64_t{0xFFF}) == 0 || (magnitude & ~uint64_t{0xFFF000}) == 0;
}

bool isLogicalImmediate(int64_t value, unsigned bytes) {
  uint64_t bits = bytes == 8 ? value : zeroExtended(value, 4) * 0x100000001;
  unsigned period = 64;
  while (period > 2 && std::rotr(bits, static_cast<int>(period / 2)) == bits) period /= 2;
  // One run in each period means two changes from bit to bit.
  return static_cast<unsigned>(std::popcount(bits ^ std::rotr(bits, 1))) == 2 * (64 / period);
}

bool isFloatImmediate(int64_t bits, unsigned bytes) {
  constexpr unsigned keptFractionBits = 4;
  unsigned fractionBits = bytes == 4 ? 23 : 52;
  int bias = bytes == 4 ? 127 : 1023;
  if (std::countr_zero(static_cast<uint64_t>(bits)) < static_cast<int>(fractionBits - keptFractionBits)) return false;
  int exponent = static_cast<int>(bits >> fractionBits & (2 * bias + 1)) - bias;
  return exponent >= -3 && exponent <= 4;
}

ConstantRecipe recipeFor(int64_t value, unsigned bytes) {
  if (isLogicalImmediate(value, bytes)) return {value, {}};
  ConstantRecipe fromZeros = recipeFrom(0, value, bytes);
  ConstantRecipe fromOnes = recipeFrom(UINT64_MAX, value, bytes);
  return fromOnes.patches.size() < fromZeros.patches.size() ? fromOnes : fromZeros;
}

std::optional<VectorImmediate> asVectorImmediate(int64_t value, unsigned laneBytes) {
  if (laneBytes == 8) return std::nullopt;
  for (bool isInverted : {false, true}) {
    uint64_t bits = zeroExtended(isInverted ? ~value : value, laneBytes);
    for (unsigned shift = 0; shift < 8 * laneBytes; shift += 8) {
      if ((bits & ~(uint64_t{UINT8_MAX} << shift)) == 0) {
        return VectorImmediate{static_cast<uint8_t>(bits >> shift), shift, isInverted};
      }
    }
  }
  return std::nullopt;
}

}  // namespace backend::aarch64
