#include "midend/pipeline.h"

#include <doctest/doctest.h>

#include <array>

#include "midend/passes.h"

namespace midend::passes {
namespace {

TEST_CASE("an order that leaves a need unmet is found") {
  CHECK(firstUnmetNeed(pipeline()) == pipeline().size());
  CHECK(firstUnmetNeed(std::array{simplify, promote}) == 0);
  CHECK(firstUnmetNeed(std::array{promote, simplify, loopForm, unroll}) == 4);
  CHECK(firstUnmetNeed(std::array{promote, simplify, loopForm, rotate, loopForm, unroll}) == 5);
}

}  // namespace
}  // namespace midend::passes
