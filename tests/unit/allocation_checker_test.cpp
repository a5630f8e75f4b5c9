#include <doctest/doctest.h>

#include <vector>

#include "backend/mir/module.h"
#include "backend/mir/text/text.h"
#include "backend/regalloc/checker.h"
#include "backend/targets.h"
#include "support/diagnostics.h"
#include "support/errors.h"

namespace backend {
namespace {

constexpr std::string_view loopAroundCall = R"(
declare void @f()
machine @g tied {
b0:
  %0:g64 = copy.64 x0
  %1:v128 = load.128 [%0]
  %2:v64 = load.64 [%0]
  store.128 [%0], %1
  jump b1
b1:
  store.64 [%0], %2
  %3:g64 = load.64 [%0]
  cmp.64 %3, 0
  br.eq b2, b3
b2:
  call @f
  jump b1
b3:
  ret
})";

/// Gives %N the register `assignment[N]`, and runs the checker.
void check(const std::vector<Reg>& assignment) {
  support::Diagnostics diagnostics;
  auto module = parseModule("test.mir", loopAroundCall, diagnostics, findTarget, *findTarget("aarch64", ""));
  MachineFunction& function = *module->functions[0];
  AllocationChecker checker(function);
  for (const Block* block : function.blocks) {
    for (Instruction& instruction : *block) {
      for (Operand& operand : instruction.operands) {
        if (operand.isVirtual()) operand.reg = assignment[operand.reg.index()];
      }
    }
  }
  checker.check();
}

constexpr Reg saved = Reg::general(19);
constexpr Reg scratch = Reg::general(9);
constexpr Reg savedVector = Reg::vector(8);
constexpr Reg scratchVector = Reg::vector(0);

TEST_CASE("the checker accepts a sound allocation") {
  CHECK_NOTHROW(check({saved, scratchVector, savedVector, scratch}));
}

TEST_CASE("the checker finds a value that is overwritten") {
  CHECK_THROWS_AS(check({saved, savedVector, savedVector, scratch}), support::InternalError);
}

TEST_CASE("the checker finds a value that is lost only around the loop") {
  CHECK_THROWS_AS(check({saved, scratchVector, savedVector, saved}), support::InternalError);
}

TEST_CASE("the checker finds a value that a call destroys") {
  CHECK_THROWS_AS(check({scratch, scratchVector, savedVector, saved}), support::InternalError);
  CHECK_THROWS_AS(check({saved, savedVector, scratchVector, scratch}), support::InternalError);
}

}  // namespace
}  // namespace backend
