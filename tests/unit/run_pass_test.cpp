#include <doctest/doctest.h>
#include <fmt/core.h>

#include "midend/context.h"
#include "midend/ir/module.h"
#include "midend/ir/target_facts.h"
#include "midend/ir/text.h"
#include "midend/ir/verify.h"
#include "midend/loop/licm.h"
#include "midend/pipeline.h"
#include "midend/scalar/dead_code.h"
#include "support/diagnostics.h"

namespace midend {
namespace {

struct Fixture {
  /// A loop whose body has `count` invariant products, and as many again that nothing uses.
  ir::Function& makeLoop(int count) {
    std::string text = "declare void @use(i32)\nfunction void @f(i32 %x) {\nentry:\n  jump body\nbody:\n";
    for (int i = 0; i < count; ++i) {
      text += fmt::format("  %a{0} = mul i32 %x, {0}\n  %b{0} = add i32 %x, {0}\n  call void @use(i32 %a{0})\n", i);
    }
    text += "  switch %x, body, 3: exit\nexit:\n  return\n}\n";
    support::Diagnostics diagnostics;
    module = ir::parseModule("test.ir", text, diagnostics);
    return *module->functions().back();
  }

  std::unique_ptr<ir::Module> module;
  ir::TargetFacts target;
  support::Statistics statistics;
  Context context{target, statistics};
};

constexpr Pass deadCode{"dead-code", "", removeDeadCode};
constexpr Pass licm{"licm", "", runLicm};

bool onlyLooks(ir::Function& /*function*/, Context& context) {
  context.count("look.run");
  return false;
}

bool claimsChange(ir::Module& /*module*/, Context& /*context*/) {
  return true;
}

TEST_CASE_FIXTURE(Fixture, "an idle pass runs again only after a change") {
  constexpr Pass look{"look", "", onlyLooks};
  ir::Function& function = makeLoop(2);
  auto runsAfterLooking = [&] {
    runOnFunction(look, function, context);
    return statistics.counts().at("look.run");
  };
  CHECK(runsAfterLooking() == 1);
  CHECK(runsAfterLooking() == 1);
  REQUIRE(runOnFunction(deadCode, function, context));
  CHECK(runsAfterLooking() == 2);
  REQUIRE(runOnModule({"across", "", nullptr, claimsChange}, *module, context));
  CHECK(runsAfterLooking() == 3);
}

TEST_CASE_FIXTURE(Fixture, "compacting moves the values and changes nothing else") {
  ir::Function& function = makeLoop(600);
  const ir::Value* parameter = function.parameters()[0];
  function.compact();
  CHECK(function.parameters()[0] == parameter);

  for (int i = 0; i < 3000; ++i) function.constant(ir::i64, i);
  function.normalize();
  std::string text = ir::printFunction(function);
  function.compact();
  CHECK(function.parameters()[0] != parameter);
  CHECK(ir::printFunction(function) == text);
  CHECK(!ir::findFlaw(function));
}

TEST_CASE_FIXTURE(Fixture, "licm keeps a bounded number of values alive, however often it runs") {
  ir::Function& function = makeLoop(200);
  runOnFunction(deadCode, function, context);
  CHECK(runOnFunction(licm, function, context));
  CHECK(!runOnFunction(licm, function, context));
  CHECK(statistics.counts().at("licm.computation") == 128);
}

}  // namespace
}  // namespace midend
