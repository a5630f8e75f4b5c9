#pragma once

#include "midend/ipo/arguments.h"
#include "midend/ipo/call_ranges.h"
#include "midend/ipo/constant_table.h"
#include "midend/ipo/effects.h"
#include "midend/ipo/globals.h"
#include "midend/ipo/inline.h"
#include "midend/ipo/inline_recursion.h"
#include "midend/ipo/memoise.h"
#include "midend/ipo/points_to.h"
#include "midend/ipo/specialise.h"
#include "midend/ipo/switch_table.h"
#include "midend/ipo/tail_recursion.h"
#include "midend/loop/bitwise_loop.h"
#include "midend/loop/carry_load.h"
#include "midend/loop/closed_form.h"
#include "midend/loop/count_loop.h"
#include "midend/loop/guard_loop.h"
#include "midend/loop/idiom.h"
#include "midend/loop/licm.h"
#include "midend/loop/loop_form.h"
#include "midend/loop/loop_promote.h"
#include "midend/loop/reuse_call.h"
#include "midend/loop/rotate.h"
#include "midend/loop/split_range.h"
#include "midend/loop/strength_reduce.h"
#include "midend/loop/unroll.h"
#include "midend/loop/unroll_tiny.h"
#include "midend/loop/unswitch.h"
#include "midend/loop/version_loop.h"
#include "midend/loop/widen_lifetime.h"
#include "midend/lower/expand_division.h"
#include "midend/lower/invariant_division.h"
#include "midend/lower/legalise.h"
#include "midend/lower/lower_address.h"
#include "midend/lower/reuse_step.h"
#include "midend/lower/short_remainder.h"
#include "midend/lower/widen_phi.h"
#include "midend/nest/distribute.h"
#include "midend/nest/fuse.h"
#include "midend/nest/interchange.h"
#include "midend/nest/tile.h"
#include "midend/nest/unroll_and_jam.h"
#include "midend/parallel/parallelise.h"
#include "midend/pipeline.h"
#include "midend/scalar/constant_prop.h"
#include "midend/scalar/dead_code.h"
#include "midend/scalar/dead_store.h"
#include "midend/scalar/demanded_bits.h"
#include "midend/scalar/if_convert.h"
#include "midend/scalar/join_tests.h"
#include "midend/scalar/jump_thread.h"
#include "midend/scalar/merge_address.h"
#include "midend/scalar/merge_arms.h"
#include "midend/scalar/merge_load.h"
#include "midend/scalar/merge_store.h"
#include "midend/scalar/partial_redundancy.h"
#include "midend/scalar/promote.h"
#include "midend/scalar/ranges.h"
#include "midend/scalar/reassociate.h"
#include "midend/scalar/simplify/simplify.h"
#include "midend/scalar/simplify_cfg.h"
#include "midend/scalar/value_number.h"
#include "midend/vector/vectorize.h"
#include "midend/vector/vectorize_block.h"
#include "midend/vector/vectorize_outer.h"

/// Every SSA pass, with what it needs of the code and what it does to that. pipeline.cpp puts them in order.
/// A pass's name is that of its file.
namespace midend::passes {

using enum property::Property;

// clang-format off
constexpr Pass promote{
    .name = "promote", .purpose = "keep variables and small aggregates in SSA values",
    .onFunction = promoteSlots, .gives = Values, .spoils = Canonical};
constexpr Pass simplify{
    .name = "simplify", .purpose = "fold constants and apply algebraic rules",
    .onFunction = simplifyInstructions, .needs = Values, .gives = Canonical};
constexpr Pass simplifyCfg{
    .name = "simplify-cfg", .purpose = "fold known branches and join blocks",
    .onFunction = midend::simplifyCfg};
constexpr Pass constantProp{
    .name = "constant-prop", .purpose = "propagate constants round loops",
    .onFunction = propagateConstants, .needs = Values};
constexpr Pass deadCode{
    .name = "dead-code", .purpose = "erase what no side effect depends on",
    .onFunction = removeDeadCode};
constexpr Pass mergeAddress{
    .name = "merge-address", .purpose = "give each access one address with its array's shape",
    .onFunction = mergeAddresses, .needs = Canonical, .gives = Shapes};
constexpr Pass valueNumber{
    .name = "value-number", .purpose = "reuse equal computations, loads and stored values",
    .onFunction = numberValues, .needs = Values | Effects};
constexpr Pass deadStore{
    .name = "dead-store", .purpose = "erase writes that nothing reads",
    .onFunction = removeDeadStores, .needs = Values | Effects};
constexpr Pass ranges{
    .name = "ranges", .purpose = "settle comparisons and cheapen operations by value ranges",
    .onFunction = applyRanges, .needs = Canonical};
constexpr Pass reassociate{
    .name = "reassociate", .purpose = "regroup sums so that terms combine or hoist",
    .onFunction = midend::reassociate, .needs = Canonical};
constexpr Pass jumpThread{
    .name = "jump-thread", .purpose = "skip branches that the way in has settled",
    .onFunction = threadJumps, .needs = Canonical, .spoils = Preheaders};
constexpr Pass mergeArms{
    .name = "merge-arms", .purpose = "do once what both arms of a branch do",
    .onFunction = midend::mergeArms, .needs = Values};
constexpr Pass ifConvert{
    .name = "if-convert", .purpose = "replace short branches by selects",
    .onFunction = convertIfs, .needs = Canonical};
constexpr Pass partialRedundancy{
    .name = "partial-redundancy", .purpose = "reuse values that most ways into a join have",
    .onFunction = removePartialRedundancy, .needs = Values | Effects};
constexpr Pass effects{
    .name = "effects", .purpose = "find what each function reads, writes and does",
    .onModule = inferEffects, .needs = Values, .gives = Effects};
constexpr Pass pointsTo{
    .name = "points-to", .purpose = "find where pointer parameters point",
    .onModule = inferPointsTo, .needs = Effects, .gives = PointsTo};
constexpr Pass callRanges{
    .name = "call-ranges", .purpose = "carry integer ranges through calls",
    .onModule = inferCallRanges, .needs = Canonical};
constexpr Pass globals{
    .name = "globals", .purpose = "make variables constant or local; drop dead symbols",
    .onModule = optimiseGlobals};
constexpr Pass constantTable{
    .name = "constant-table", .purpose = "make local tables of constants static",
    .onModule = findConstantTables, .needs = Canonical};
constexpr Pass arguments{
    .name = "arguments", .purpose = "put in constant arguments; drop unused ones",
    .onModule = optimiseArguments, .needs = Canonical};
constexpr Pass specialise{
    .name = "specialise", .purpose = "copy functions for their constant arguments",
    .onModule = specialiseFunctions, .needs = Canonical};
constexpr Pass memoise{
    .name = "memoise", .purpose = "remember the results of pure, branching recursion",
    .onModule = memoiseFunctions, .needs = Values | Effects};
constexpr Pass tailRecursion{
    .name = "tail-recursion", .purpose = "turn tail and accumulator recursion into loops",
    .onFunction = removeTailRecursion, .needs = Canonical, .spoils = Preheaders};
constexpr Pass inlineCalls{
    .name = "inline", .purpose = "replace calls by the callee's body",
    .onModule = inlineFunctions, .needs = Canonical, .spoils = Canonical | Shapes};
constexpr Pass inlineRecursion{
    .name = "inline-recursion", .purpose = "inline small functions into themselves",
    .onModule = midend::inlineRecursion, .needs = Canonical};
constexpr Pass loopForm{
    .name = "loop-form", .purpose = "give each loop a preheader and one latch",
    .onFunction = formLoops, .needs = Values, .gives = Preheaders};
constexpr Pass licm{
    .name = "licm", .purpose = "hoist what a loop does not change",
    .onFunction = runLicm, .needs = Preheaders | Effects, .gives = Hoisted};
constexpr Pass reuseCall{
    .name = "reuse-call", .purpose = "keep a costly call's result until its memory changes",
    .onFunction = reuseCalls, .needs = Preheaders | Effects};
constexpr Pass closedForm{
    .name = "closed-form", .purpose = "compute loops' results directly, and remove idle loops",
    .onFunction = computeClosedForms, .needs = Counted};
constexpr Pass unrollTiny{
    .name = "unroll-tiny", .purpose = "unroll loops of a few iterations",
    .onFunction = unrollTinyLoops, .needs = Counted};
constexpr Pass unswitch{
    .name = "unswitch", .purpose = "move invariant branches out of loops",
    .onFunction = unswitchLoops, .needs = Preheaders | Hoisted};
constexpr Pass versionLoop{
    .name = "version-loop", .purpose = "hoist loads after checking that a loop's stores miss them",
    .onFunction = versionLoops, .needs = Preheaders | Hoisted};
constexpr Pass splitRange{
    .name = "split-range", .purpose = "cut loops where a test of the counter changes",
    .onFunction = splitRanges, .needs = Arrays};
constexpr Pass idiom{
    .name = "idiom", .purpose = "replace loops by fill and copy",
    .onFunction = recogniseIdioms, .needs = Arrays};
constexpr Pass guardLoop{
    .name = "guard-loop", .purpose = "test before a loop whether it runs",
    .onFunction = guardLoops, .needs = Counted};
constexpr Pass loopPromote{
    .name = "loop-promote", .purpose = "keep memory in values across a loop",
    .onFunction = promoteInLoops, .needs = Preheaders | Effects};
constexpr Pass carryLoad{
    .name = "carry-load", .purpose = "carry stored values to the next iteration",
    .onFunction = carryLoads, .needs = Arrays};
constexpr Pass unroll{
    .name = "unroll", .purpose = "unroll small loops",
    .onFunction = unrollLoops, .needs = Counted};
constexpr Pass strengthReduce{
    .name = "strength-reduce", .purpose = "step addresses instead of computing them",
    .onFunction = reduceStrength, .needs = Arrays, .spoils = Preheaders | TopTests | Shapes};
constexpr Pass rotate{
    .name = "rotate", .purpose = "move loops' tests to the bottom",
    .onFunction = rotateLoops, .needs = Preheaders, .spoils = Preheaders | TopTests};
constexpr Pass distribute{
    .name = "distribute", .purpose = "split imperfect nests so that they can be interchanged",
    .onFunction = distributeLoops, .needs = Arrays};
constexpr Pass interchange{
    .name = "interchange", .purpose = "swap loops so that the inner one walks along memory",
    .onFunction = interchangeLoops, .needs = Arrays};
constexpr Pass fuse{
    .name = "fuse", .purpose = "join neighbouring loops over the same elements",
    .onFunction = fuseLoops, .needs = Arrays};
constexpr Pass parallelise{
    .name = "parallelise", .purpose = "share a loop's iterations among threads, under --threads",
    .onModule = paralleliseLoops, .needs = Arrays | Effects};
constexpr Pass tile{
    .name = "tile", .purpose = "run nests in strips that fit the cache",
    .onFunction = tileLoops, .needs = Arrays};
constexpr Pass unrollAndJam{
    .name = "unroll-and-jam", .purpose = "run several outer iterations in one inner loop",
    .onFunction = midend::unrollAndJam, .needs = Arrays};
constexpr Pass vectorizeOuter{
    .name = "vectorize-outer", .purpose = "run an outer loop's iterations in vector lanes",
    .onFunction = vectorizeOuterLoops, .needs = Arrays};
constexpr Pass vectorize{
    .name = "vectorize", .purpose = "run an inner loop's iterations in vector lanes",
    .onFunction = vectorizeLoops, .needs = Arrays};
constexpr Pass shortRemainder{
    .name = "short-remainder", .purpose = "give remainders of reduced sums a quick path",
    .onFunction = shortenRemainders, .needs = Canonical};
constexpr Pass invariantDivision{
    .name = "invariant-division", .purpose = "divide by invariants through a reciprocal",
    .onFunction = replaceInvariantDivisions, .needs = Preheaders};
constexpr Pass expandDivision{
    .name = "expand-division", .purpose = "divide by constants with shifts and products",
    .onFunction = expandDivisions, .needs = Canonical};
constexpr Pass lowerAddress{
    .name = "lower-address", .purpose = "take addresses apart for the addressing modes",
    .onFunction = lowerAddresses, .needs = Canonical, .spoils = Shapes};
constexpr Pass widenPhi{
    .name = "widen-phi", .purpose = "carry values round loops as wide as they are used",
    .onFunction = widenPhis, .needs = Canonical};
constexpr Pass widenLifetime{
    .name = "widen-lifetime", .purpose = "move lifetime markers out of loops",
    .onFunction = widenLifetimes, .needs = Preheaders};
constexpr Pass legalise{
    .name = "legalise", .purpose = "rewrite vector operations that the target lacks",
    .onFunction = legaliseVectors, .isMandatory = true};
constexpr Pass joinTests{
    .name = "join-tests", .purpose = "replace two comparisons in a row by one",
    .onFunction = midend::joinTests, .needs = Canonical};
constexpr Pass switchTable{
    .name = "switch-table", .purpose = "replace switches that choose constants by tables",
    .onModule = makeSwitchTables, .needs = Canonical, .spoils = Preheaders};
constexpr Pass mergeLoad{
    .name = "merge-load", .purpose = "load or swap at once what is put together from bytes",
    .onFunction = mergeLoads, .needs = Canonical | Shapes};
constexpr Pass mergeStore{
    .name = "merge-store", .purpose = "store neighbouring bytes at once",
    .onFunction = mergeStores, .needs = Canonical | Shapes};
constexpr Pass countLoop{
    .name = "count-loop", .purpose = "give loops over arrays a counter and a test at the top",
    .onFunction = countLoops, .needs = Canonical | Preheaders};
constexpr Pass bitwiseLoop{
    .name = "bitwise-loop", .purpose = "compute at once what a loop builds bit by bit",
    .onFunction = replaceBitwiseLoops, .needs = Canonical | Preheaders};
constexpr Pass vectorizeBlock{
    .name = "vectorize-block", .purpose = "run like statements on neighbouring elements in vector lanes",
    .onFunction = vectorizeBlocks, .needs = Canonical | Shapes};
constexpr Pass demandedBits{
    .name = "demanded-bits", .purpose = "drop masks and extensions whose bits nothing looks at",
    .onFunction = dropUndemandedBits, .needs = Canonical};
constexpr Pass reuseStep{
    .name = "reuse-step", .purpose = "use a loop variable's new value once it has stepped",
    .onFunction = reuseSteps, .needs = Canonical, .spoils = Canonical};
// clang-format on

}  // namespace midend::passes
