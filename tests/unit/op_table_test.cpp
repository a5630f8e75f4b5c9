#include <doctest/doctest.h>

#include "midend/ir/evaluate.h"
#include "midend/ir/op.h"

namespace ir {
namespace {

TEST_CASE("every operation has its own row, which states its effects") {
  for (size_t index = 0; index < opCount; ++index) {
    const OpInfo& row = opTable[index];
    CAPTURE(index);
    CHECK(row.op == static_cast<Op>(index));
    CHECK(opNamed(row.name) == row.op);
    CHECK(row.effects.isStated);
    if (row.effects.reads || row.effects.writes || row.effects.isBarrier) CHECK(row.effects.isPinned);
  }
}

TEST_CASE("a row that leaves out its effects has the worst") {
  OpEffects effects;
  CHECK((effects.isPinned && effects.mayTrap && effects.reads && effects.writes && effects.isBarrier));
  CHECK(!effects.isStated);
}

TEST_CASE("a double widens exactly") {
  CHECK(widenFloat(f80, -1.5) == WideBits{0xc000000000000000, 0xbfff});
  CHECK(widenFloat(f128, -1.5) == WideBits{0, 0xbfff800000000000});
  CHECK(widenFloat(f128, 0.1) == WideBits{0xa000000000000000, 0x3ffb999999999999});
  CHECK(widenFloat(f80, 5e-324) == WideBits{0x8000000000000000, 16383 - 1074});
  CHECK(widenFloat(f80, 0) == WideBits{});
}

TEST_CASE("bit counts and byte swaps respect the width") {
  CHECK(evaluateUnary(Op::CountLeadingZeros, i32, 1) == 31);
  CHECK(evaluateUnary(Op::CountLeadingZeros, i32, -1) == 0);
  CHECK(evaluateUnary(Op::CountTrailingZeros, i64, INT64_MIN) == 63);
  CHECK(evaluateUnary(Op::PopulationCount, i32, -1) == 32);
  CHECK(evaluateUnary(Op::ByteSwap, i32, 0x01020380) == static_cast<int32_t>(0x80030201));
}

}  // namespace
}  // namespace ir
