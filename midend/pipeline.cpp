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
#include "midend/loop/loop_form.h"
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
constexpr Pass globals{"globals", "make variables constant or local, and remove dead symbols", nullptr, optimiseGlobals};
constexpr Pass constantTable{"constant-table", "make local tables of constants static", nullptr, findConstantTables};
constexpr Pass arguments{"arguments", "propagate constant arguments and remove unused ones", nullptr, optimiseArguments};
constexpr Pass specialise{"specialise", "copy functions for their constant arguments", nullptr, specialiseFunctions};
constexpr Pass memoise{"memoise", "remember the results of pure, branching recursion", nullptr, memoiseFunctions};
constexpr Pass tailRecursion{"tail-recursion", "turn tail and accumulator recursion into loops", removeTailRecursion};
constexpr Pass inlineCalls{"inline", "replace calls by the callee's body", nullptr, inlineFunctions};
constexpr Pass inlineSelf{"inline-recursion", "inline small recursive functions into themselves", nullptr, inlineRecursion};

constexpr Pass loopForm{"loop-form", "give each loop a preheader and one latch", prepareLoops};

constexpr auto passes = std::to_array({
    // Tidy each function, so that its size and effects can be judged.
    promote, simplify, tidyCfg, globals, effects, mergeAddress, valueNumber, simplify, deadCode,
    // Work across functions.
    memoise, tailRecursion, specialise, arguments, simplify, tidyCfg, loopForm,
    inlineCalls, globals, promote, constantProp, simplify, tidyCfg, loopForm, mergeAddress, effects, pointsTo,
    // Simplify what inlining has brought together.
    valueNumber, regroup, simplify, jumpThread, tidyCfg, callRanges, ranges, simplify, deadStore, deadCode, constantTable,
    partial, mergeArm, ifConvert, simplify, tidyCfg, inlineSelf, simplify, tidyCfg, deadCode, globals,
});
// clang-format on

}  // namespace

std::span<const Pass> pipeline() {
  return passes;
}

}  // namespace midend
