#include <doctest/doctest.h>

#include "backend/mir/debug_values.h"
#include "backend/mir/module.h"
#include "backend/mir/text/text.h"
#include "backend/mir/verify/verify.h"
#include "backend/targets.h"
#include "backend/utils/cfg_edit.h"
#include "support/diagnostics.h"

namespace backend {
namespace {

constexpr std::string_view triangle = R"(
machine @f ssa {
b0:
  %0:g64 = copy.64 x0
  %1:g64 = load.64 [%0 + 8]
  cmp.64 %1, 0
  br.eq b1, b2
b1:
  store.64 [%0 + 16], %1
  jump b2
b2:
  ret
})";

struct Triangle {
  support::Diagnostics diagnostics;
  std::unique_ptr<MachineModule> module =
      parseModule("test.mir", triangle, diagnostics, findTarget, *findTarget("aarch64", ""));
  MachineFunction& function = *module->functions[0];

  Instruction* load() const { return function.entry()->first()->next(); }

  void makeGarbage(int count) const {
    for (int i = 0; i < count; ++i) function.clone(*load());
  }
};

TEST_CASE_FIXTURE(Triangle, "a small machine function is not compacted") {
  const Instruction* before = load();
  makeGarbage(100);
  function.compact();
  CHECK(load() == before);
}

TEST_CASE_FIXTURE(Triangle, "a machine function with little garbage is not compacted") {
  const Instruction* before = load();
  Block* block = function.blocks[1];
  for (int i = 0; i < 3000; ++i) block->insert(block->first(), function.clone(*block->first()));
  makeGarbage(100);
  function.compact();
  CHECK(load() == before);
}

TEST_CASE_FIXTURE(Triangle, "compacting moves the instructions and changes nothing else") {
  const Instruction* before = load();
  std::string text = printFunction(function);
  makeGarbage(3000);
  function.compact();
  CHECK(load() != before);
  CHECK(printFunction(function) == text);
  CHECK(!findFlaw(function));
}

TEST_CASE_FIXTURE(Triangle, "the birth of a debug value moves with its instruction") {
  function.debug = std::make_unique<DebugValues>();
  function.debug->bornAfter[load()] = {{.value = 7}};
  function.debug->bornAfter[function.clone(*load())] = {{.value = 8}};
  makeGarbage(3000);
  function.compact();
  REQUIRE(function.debug->bornAfter.size() == 1);
  CHECK(function.debug->bornAfter.at(load()).at(0).value == 7);
}

TEST_CASE_FIXTURE(Triangle, "the verifier finds edges that no longer match the terminator") {
  invertBranch(*function.entry()->terminator());
  CHECK(findFlaw(function).value_or(Flaw{}).message == "the block's list of successors is out of date");
  function.updateCfg();
  CHECK(!findFlaw(function));
}

}  // namespace
}  // namespace backend
