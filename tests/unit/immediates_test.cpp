#include "backend/aarch64/immediates.h"

#include <doctest/doctest.h>

#include <bit>
#include <cmath>
#include <random>
#include <set>

#include "backend/mir/instruction.h"

namespace backend::aarch64 {
namespace {

constexpr int samples = 20000;

/// Every logical immediate, built as the architecture manual decodes them.
std::set<int64_t> allLogicalImmediates(unsigned bytes) {
  std::set<int64_t> values;
  for (unsigned period = 2; period <= 8 * bytes; period *= 2) {
    for (unsigned ones = 1; ones < period; ++ones) {
      uint64_t repeated = 0;
      for (unsigned start = 0; start < 64; start += period) repeated |= ((uint64_t{1} << ones) - 1) << start;
      for (int turn = 0; turn < static_cast<int>(period); ++turn) {
        values.insert(signExtended(static_cast<int64_t>(std::rotr(repeated, turn)), bytes));
      }
    }
  }
  return values;
}

/// Whether one `movz`, `movn` or `orr` makes the value.
bool isOneMove(int64_t value, unsigned bytes) {
  for (uint64_t bits : {zeroExtended(value, bytes), zeroExtended(~value, bytes)}) {
    for (unsigned shift = 0; shift < 8 * bytes; shift += 16) {
      if ((bits & ~(uint64_t{0xFFFF} << shift)) == 0) return true;
    }
  }
  return isLogicalImmediate(value, bytes);
}

TEST_CASE("logical immediates are exactly those that can be decoded") {
  CHECK(allLogicalImmediates(8).size() == 5334);
  CHECK(allLogicalImmediates(4).size() == 1302);
  for (unsigned bytes : {4, 8}) {
    std::set<int64_t> valid = allLogicalImmediates(bytes);
    int wrong = 0;
    for (int64_t value : valid) {
      wrong += isLogicalImmediate(value, bytes) ? 0 : 1;
      for (unsigned bit = 0; bit < 8 * bytes; ++bit) {
        int64_t near = signExtended(value ^ static_cast<int64_t>(uint64_t{1} << bit), bytes);
        wrong += isLogicalImmediate(near, bytes) == valid.contains(near) ? 0 : 1;
      }
    }
    CHECK(wrong == 0);
    CHECK_FALSE(isLogicalImmediate(0, bytes));
    CHECK_FALSE(isLogicalImmediate(-1, bytes));
  }
}

TEST_CASE("arithmetic immediates have twelve bits, shifted or not") {
  for (int64_t value : {0, 4095, 4096, 0xFFF000, -4095, -0xFFF000}) CHECK(isArithmeticImmediate(value));
  for (int64_t value : {4097, 0x1000000, -4097, 0xFFF001}) CHECK_FALSE(isArithmeticImmediate(value));
  CHECK_FALSE(isArithmeticImmediate(INT64_MIN));
}

TEST_CASE("exactly 256 floats are immediates") {
  std::set<double> valid;
  for (int exponent = -3; exponent <= 4; ++exponent) {
    for (int sixteenths = 16; sixteenths < 32; ++sixteenths) {
      for (double sign : {1.0, -1.0}) valid.insert(sign * std::ldexp(sixteenths / 16.0, exponent));
    }
  }
  int wrong = 0;
  for (uint32_t top = 0; top <= UINT16_MAX; ++top) {
    auto value = std::bit_cast<float>(top << 16);
    bool expected = !std::isnan(value) && valid.contains(value);
    wrong += isFloatImmediate(std::bit_cast<int32_t>(value), 4) == expected ? 0 : 1;
    wrong += isFloatImmediate(std::bit_cast<int64_t>(double{value}), 8) == expected ? 0 : 1;
  }
  CHECK(wrong == 0);
}

TEST_CASE("a recipe builds its constant") {
  std::mt19937_64 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): a test must repeat.
  for (int sample = 0; sample < samples; ++sample) {
    uint64_t bits = 0;
    for (int piece = 0; piece < 4; ++piece) {
      const std::array<uint64_t, 3> choices = {0, 0xFFFF, random() & 0xFFFF};
      bits = bits << 16 | choices[random() % choices.size()];
    }
    unsigned bytes = sample % 2 == 0 ? 4 : 8;
    int64_t value = signExtended(static_cast<int64_t>(bits), bytes);
    ConstantRecipe recipe = recipeFor(value, bytes);
    auto built = static_cast<uint64_t>(recipe.first);
    for (auto [piece, shift] : recipe.patches) {
      built = (built & ~(uint64_t{0xFFFF} << shift)) | uint64_t{piece} << shift;
    }
    REQUIRE(isOneMove(recipe.first, bytes));
    REQUIRE(signExtended(static_cast<int64_t>(built), bytes) == value);
    REQUIRE(recipe.patches.empty() == isOneMove(value, bytes));
  }
}

TEST_CASE("a vector immediate is one byte, shifted and perhaps inverted") {
  for (int64_t value : {0xFF, 0x1200, 0x7F000000, -256, ~0x340000}) {
    VectorImmediate immediate = asVectorImmediate(value, 4).value_or(VectorImmediate{});
    int64_t placed = int64_t{immediate.byte} << immediate.shift;
    CHECK(signExtended(immediate.isInverted ? ~placed : placed, 4) == value);
  }
  CHECK_FALSE(asVectorImmediate(0x101, 4).has_value());
}

}  // namespace
}  // namespace backend::aarch64
