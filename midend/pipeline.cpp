#include "midend/pipeline.h"

#include <array>

#include "midend/ipo/arguments.h"
#include "midend/ipo/call_ranges.h"
#include "midend/ipo/constant_tables.h"
#include "midend/ipo/effects.h"
#include "midend/ipo/globals.h"
#include "midend/ipo/inline_recursion.h"
#include "midend/ipo/inliner.h"
#include "midend/ipo/memoise.h"
#include "midend/ipo/points_to.h"
#include "midend/ipo/specialise.h"
#include "midend/ipo/tail_recursion.h"
#include "midend/loop/carry_loads.h"
#include "midend/loop/closed_forms.h"
#include "midend/loop/guard.h"
#include "midend/loop/idioms.h"
#include "midend/loop/invariant_motion.h"
#include "midend/loop/loop_form.h"
#include "midend/loop/reuse_calls.h"
#include "midend/loop/rotate.h"
#include "midend/loop/scalar_promotion.h"
#include "midend/loop/split_range.h"
#include "midend/loop/strength_reduction.h"
#include "midend/loop/unroll.h"
#include "midend/loop/unswitch.h"
#include "midend/lower/expand_division.h"
#include "midend/lower/invariant_division.h"
#include "midend/lower/lower_addresses.h"
#include "midend/lower/short_remainder.h"
#include "midend/lower/widen_phis.h"
#include "midend/nest/distribute.h"
#include "midend/nest/fuse.h"
#include "midend/nest/interchange.h"
#include "midend/nest/tile.h"
#include "midend/nest/unroll_and_jam.h"
#include "midend/scalar/apply_ranges.h"
#include "midend/scalar/constant_propagation.h"
#include "midend/scalar/dead_code.h"
#include "midend/scalar/dead_stores.h"
#include "midend/scalar/if_conversion.h"
#include "midend/scalar/jump_threading.h"
#include "midend/scalar/merge_addresses.h"
#include "midend/scalar/merge_arms.h"
#include "midend/scalar/partial_redundancy.h"
#include "midend/scalar/promote.h"
#include "midend/scalar/reassociate.h"
#include "midend/scalar/simplify/simplify.h"
#include "midend/scalar/simplify_cfg.h"
#include "midend/scalar/value_numbering.h"
#include "midend/vector/vectorize.h"

namespace midend {
namespace {

// clang-format off
constexpr Pass promote{"promote", "keep variables and small aggregates in SSA values", promoteSlots};
constexpr Pass simplify{"simplify", "fold constants and apply algebraic rules", simplifyInstructions};
constexpr Pass tidyCfg{"simplify-cfg", "fold known branches and join blocks", simplifyCfg};
constexpr Pass constantProp{"constant-prop", "propagate constants round loops", propagateConstants};
constexpr Pass deadCode{"dead-code", "erase what no side effect depends on", removeDeadCode};
constexpr Pass mergeAddress{"merge-address", "give each access one address with its array's shape", mergeAddresses};
constexpr Pass valueNumber{"value-number", "reuse equal computations, loads and stored values", numberValues};
constexpr Pass deadStore{"dead-store", "erase writes that nothing reads", removeDeadStores};
constexpr Pass ranges{"ranges", "settle comparisons and cheapen operations by value ranges", applyRanges};
constexpr Pass regroup{"reassociate", "regroup sums so that terms combine or hoist", reassociate};
constexpr Pass jumpThread{"jump-thread", "skip branches that the way in has settled", threadJumps};
constexpr Pass mergeArm{"merge-arms", "do once what both arms of a branch do", mergeArms};
constexpr Pass ifConvert{"if-convert", "replace short branches by selects", convertIfs};
constexpr Pass partial{"partial-redundancy", "reuse values that most ways into a join have", removePartialRedundancy};

constexpr Pass effects{"effects", "find what each function reads, writes and does", nullptr, inferEffects};
constexpr Pass pointsTo{"points-to", "find where pointer parameters point", nullptr, inferPointsTo};
constexpr Pass callRanges{"call-ranges", "carry integer ranges through calls", nullptr, inferCallRanges};
constexpr Pass globals{"globals", "make variables constant or local; drop dead symbols", nullptr, optimiseGlobals};
constexpr Pass constantTable{"constant-table", "make local tables of constants static", nullptr, findConstantTables};
constexpr Pass arguments{"arguments", "put in constant arguments; drop unused ones", nullptr, optimiseArguments};
constexpr Pass specialise{"specialise", "copy functions for their constant arguments", nullptr, specialiseFunctions};
constexpr Pass memoise{"memoise", "remember the results of pure, branching recursion", nullptr, memoiseFunctions};
constexpr Pass tailRecursion{"tail-recursion", "turn tail and accumulator recursion into loops", removeTailRecursion};
constexpr Pass inlineCalls{"inline", "replace calls by the callee's body", nullptr, inlineFunctions};
constexpr Pass inlineSelf{"inline-recursion", "inline small functions into themselves", nullptr, inlineRecursion};

constexpr Pass loopForm{"loop-form", "give each loop a preheader and one latch", prepareLoops};
constexpr Pass licm{"licm", "hoist what a loop does not change", hoistInvariants};
constexpr Pass reuseCall{"reuse-call", "keep a costly call's result until its memory changes", reuseCalls};
constexpr Pass closedForm{"closed-form", "compute loops' results directly, and remove idle loops", computeClosedForms};
constexpr Pass unrollTiny{"unroll-tiny", "unroll loops of a few iterations", unrollTinyLoops};
constexpr Pass unswitch{"unswitch", "move invariant branches out of loops", unswitchLoops};
constexpr Pass splitRange{"split-range", "cut loops where a test of the counter changes", splitLoopRanges};
constexpr Pass idiom{"idiom", "replace loops by fill and copy", recogniseIdioms};
constexpr Pass guardLoop{"guard-loop", "test before a loop whether it runs", guardLoops};
constexpr Pass loopPromote{"loop-promote", "keep memory in values across a loop", promoteInLoops};
constexpr Pass carryLoad{"carry-load", "carry stored values to the next iteration", carryLoads};
constexpr Pass unroll{"unroll", "unroll small loops", unrollLoops};
constexpr Pass strengthReduce{"strength-reduce", "step addresses instead of computing them", reduceStrength};
constexpr Pass rotate{"rotate", "move loops' tests to the bottom", rotateLoops};

constexpr Pass distribute{"distribute", "split imperfect nests so that they can be interchanged", distributeLoops};
constexpr Pass interchange{"interchange", "swap loops so that the inner one walks along memory", interchangeLoops};
constexpr Pass fuse{"fuse", "join neighbouring loops over the same elements", fuseLoops};
constexpr Pass tile{"tile", "run nests in strips that fit the cache", tileLoops};
constexpr Pass jam{"unroll-and-jam", "run several outer iterations in one inner loop", unrollAndJam};
constexpr Pass vectorizeOuter{"vectorize-outer", "run an outer loop's iterations in vector lanes", vectorizeOuterLoops};
constexpr Pass vectorize{"vectorize", "run an inner loop's iterations in vector lanes", vectorizeLoops};

constexpr Pass shortRemainder{"short-remainder", "give remainders of reduced sums a quick path", shortenRemainders};
constexpr Pass invariantDiv{"invariant-division", "divide by invariants through a reciprocal", divideByInvariants};
constexpr Pass expandDivision{"expand-division", "divide by constants with shifts and products", expandDivisions};
constexpr Pass lowerAddress{"lower-address", "take addresses apart for the addressing modes", lowerAddresses};
constexpr Pass widenPhi{"widen-phi", "carry subscripts round loops in 64 bits", widenPhis};

constexpr auto passes = std::to_array({
    // Tidy each function, so that its size and effects can be judged.
    promote, simplify, tidyCfg, loopForm, globals, effects, mergeAddress, valueNumber, simplify, deadCode,

    // Work across functions.
    reuseCall, memoise, tailRecursion, specialise, arguments, simplify, loopForm, closedForm, tidyCfg,
    inlineCalls, globals, promote, constantProp, simplify, tidyCfg, mergeAddress, effects, pointsTo,

    // Simplify what inlining has brought together.
    valueNumber, regroup, simplify, jumpThread, tidyCfg, loopForm, simplify,
    licm, loopPromote, loopForm, callRanges, ranges, deadCode, closedForm,
    unrollTiny, simplify, tidyCfg, mergeAddress, valueNumber, simplify, deadStore, constantTable,

    // Take branches out of loops.
    loopForm, licm, unswitch, splitRange, simplify, tidyCfg,
    mergeArm, ifConvert, regroup, simplify, deadCode, tidyCfg, closedForm, tidyCfg,

    // Reorder nests. One interchange may leave a new imperfect nest inside, hence the second round.
    distribute, deadCode, tidyCfg, interchange,
    distribute, deadCode, tidyCfg, interchange,
    licm, fuse, tile, simplify, tidyCfg, valueNumber, licm,

    // Vectorise: outer loops while their inner ones are still plain, then inner loops once they hold only their work.
    vectorizeOuter, jam, simplify, valueNumber, deadStore, licm,
    guardLoop, licm, loopPromote, idiom, closedForm, tidyCfg, valueNumber, partial, ifConvert, simplify, tidyCfg,
    ranges, vectorize, simplify, tidyCfg,

    // Fit the code to the machine.
    carryLoad, regroup, shortRemainder, invariantDiv, inlineSelf, simplify, tidyCfg,
    loopForm, unroll, simplify, tidyCfg, expandDivision, licm, valueNumber, deadCode,
    strengthReduce, lowerAddress, loopForm, rotate, loopForm, simplify, licm, valueNumber,
    ranges, simplify, widenPhi, deadCode, tidyCfg, globals,
});
// clang-format on

}  // namespace

std::span<const Pass> pipeline() {
  return passes;
}

}  // namespace midend
