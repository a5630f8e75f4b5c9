#include "midend/pipeline.h"

#include <algorithm>
#include <array>

#include "midend/passes.h"

namespace midend::passes {
namespace {

// clang-format off

/// Tidies each function, so that its size and effects can be judged.
constexpr auto tidying = std::to_array({
    promote, simplify, simplifyCfg, loopForm, globals, effects, mergeAddress, valueNumber, simplify, mergeLoad,
    deadCode});

/// Works across functions.
constexpr auto acrossFunctions = std::to_array({
    reuseCall, memoise, tailRecursion, specialise, arguments, simplify, loopForm, bitwiseLoop, closedForm,
    simplifyCfg, inlineCalls, globals, promote, constantProp, simplify, simplifyCfg, mergeAddress, effects, pointsTo});

/// Simplifies what inlining has brought together.
constexpr auto simplifying = std::to_array({
    valueNumber, reassociate, simplify, jumpThread, simplifyCfg, loopForm, simplify, licm, loopPromote, loopForm,
    callRanges, ranges, deadCode, closedForm, unrollTiny, simplify, promote, simplify, simplifyCfg, mergeAddress,
    valueNumber, simplify, deadStore, constantTable, switchTable});

/// Takes branches out of loops.
constexpr auto straightening = std::to_array({
    loopForm, versionLoop, countLoop, licm, unswitch, splitRange, simplify, simplifyCfg, joinTests, mergeArms,
    ifConvert, reassociate, simplify, closedForm});

/// Reorders nests.
constexpr auto reordering = std::to_array({
    distribute, simplifyCfg, interchange, licm, fuse, parallelise, widenLifetime, tile, simplify, valueNumber});

/// Vectorises outer loops while their inner ones are still plain, then inner loops once they hold only their work.
constexpr auto vectorising = std::to_array({
    vectorizeOuter, unrollAndJam, simplify, valueNumber, deadStore, guardLoop, licm, loopPromote, idiom, closedForm,
    simplifyCfg, valueNumber, partialRedundancy, ifConvert, ranges, vectorize, simplify});

/// Fits the code to the machine.
constexpr auto lowering = std::to_array({
    carryLoad, reassociate, shortRemainder, invariantDivision, inlineRecursion, simplify, loopForm, unroll, simplify,
    promote, simplify, simplifyCfg, valueNumber, deadStore, vectorizeBlock, mergeLoad, mergeStore, expandDivision, licm,
    valueNumber, strengthReduce, lowerAddress, loopForm, rotate, loopForm, simplify, licm, valueNumber,
    partialRedundancy, jumpThread, ranges, demandedBits, simplify, widenPhi, deadCode, reuseStep, simplifyCfg, globals,
    legalise});

// clang-format on

template <size_t... Sizes>
constexpr auto concatenate(const std::array<Pass, Sizes>&... phases) {
  std::array<Pass, (Sizes + ...)> all;
  Pass* end = all.data();
  ((end = std::ranges::copy(phases, end).out), ...);
  return all;
}

constexpr auto rows =
    concatenate(tidying, acrossFunctions, simplifying, straightening, reordering, vectorising, lowering);

static_assert(firstUnmetNeed(rows) == rows.size(), "this row needs what the rows before it do not leave");

}  // namespace
}  // namespace midend::passes

namespace midend {

std::span<const Pass> pipeline() {
  return passes::rows;
}

}  // namespace midend
