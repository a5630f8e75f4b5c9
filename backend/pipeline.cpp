#include "backend/pipeline.h"

#include <optional>

#include "backend/debug/motion_watch.h"
#include "backend/debug/numbering.h"
#include "backend/mir/target.h"
#include "backend/passes/framed/block_layout.h"
#include "backend/passes/framed/branch_fold.h"
#include "backend/passes/framed/expand.h"
#include "backend/passes/framed/index_accesses.h"
#include "backend/passes/framed/loop_align.h"
#include "backend/passes/framed/pair_accesses.h"
#include "backend/passes/framed/relax_branches.h"
#include "backend/passes/framed/schedule.h"
#include "backend/passes/framed/tail_dup.h"
#include "backend/passes/framed/tail_merge.h"
#include "backend/passes/leaving_ssa/coalesce.h"
#include "backend/passes/leaving_ssa/phi_elimination/phi_elimination.h"
#include "backend/passes/leaving_ssa/returns_twice.h"
#include "backend/passes/leaving_ssa/two_address/two_address.h"
#include "backend/passes/physical/copy_prop.h"
#include "backend/passes/physical/frame.h"
#include "backend/passes/physical/known_value.h"
#include "backend/passes/physical/machine_licm.h"
#include "backend/passes/physical/postra_sink.h"
#include "backend/passes/physical/shrink_wrap.h"
#include "backend/passes/ssa/lane_perm.h"
#include "backend/passes/ssa/lower_perm.h"
#include "backend/passes/ssa/machine_cse.h"
#include "backend/passes/ssa/machine_dce.h"
#include "backend/passes/ssa/machine_licm.h"
#include "backend/passes/ssa/machine_sink/machine_sink.h"
#include "backend/passes/ssa/peephole/peephole.h"
#include "backend/passes/ssa/sibling_call.h"
#include "backend/regalloc/fast_alloc.h"
#include "backend/regalloc/regalloc.h"
#include "backend/select/prepare.h"
#include "midend/ir/function.h"
#include "support/errors.h"

namespace backend {
namespace {

using enum Form;
using enum Pass::Edges;
using enum Pass::When;

// clang-format off
constexpr Pass passes[] = {
    // name             function                  when         needs     leaves, and below them the purpose
    {"lane-perm",       runLanePerm,              Optional,    Ssa,      Ssa,
     "removes permutations of lanes that cancel out or do not matter"},
    {"lower-perm",      runLowerPerm,             Always,      Ssa,      Ssa,
     "turns lane permutations into the target's shuffles"},
    {"machine-dce",     runMachineDce,            Optional,    Ssa,      Ssa,
     "removes instructions whose results are unused", KeepsEdges},
    {"sibling-call",    runSiblingCall,           Optional,    Ssa,      Ssa,
     "turns a call whose result is returned into a jump"},
    {"machine-licm",    runMachineLicm,           Optional,    Ssa,      Ssa,
     "moves constants and addresses out of loops"},
    {"machine-cse",     runMachineCse,            Optional,    Ssa,      Ssa,
     "reuses the results of identical instructions", KeepsEdges},
    {"machine-sink",    runMachineSink,           Optional,    Ssa,      Ssa,
     "moves instructions to the paths that need them"},
    {"peephole",        runPeephole,              Optional,    Ssa,      Ssa,
     "folds compares, constants, loads and copies into their neighbours"},
    {"machine-dce",     runMachineDce,            Optional,    Ssa,      Ssa,
     "removes instructions whose results are unused", KeepsEdges},
    {"phi-elimination", runPhiElimination,        Always,      Ssa,      NoPhis,
     "replaces phis with copies"},
    {"two-address",     runTwoAddress,            Always,      NoPhis,   Tied,
     "makes each tied input the same register as its result", KeepsEdges},
    {"coalesce",        runCoalesce,              Optional,    Tied,     Tied,
     "gives both ends of a copy one register", KeepsEdges},
    {"returns-twice",   runReturnsTwice,          Always,      Tied,     Tied,
     "keeps the values that live across a call like setjmp in slots of their own", KeepsEdges},
    {"regalloc",        runRegalloc,              Optimised,   Tied,     Physical,
     "allocates registers, splitting and spilling by frequency"},
    {"fast-alloc",      runFastAlloc,             Unoptimised, Tied,     Physical,
     "allocates registers one block at a time"},
    {"copy-prop",       runCopyProp,              Optional,    Physical, Physical,
     "reads past copies and removes the needless ones", KeepsEdges},
    {"machine-licm",    runMachineLicmOnPhysical, Optional,    Physical, Physical,
     "moves reloads and constants out of loops"},
    {"known-value",     runKnownValue,            Optional,    Physical, Physical,
     "drops constants that a branch has just proved"},
    {"postra-sink",     runPostraSink,            Optional,    Physical, Physical,
     "moves copies to the successor that needs them", KeepsEdges},
    {"shrink-wrap",     runShrinkWrap,            Optional,    Physical, Physical,
     "builds the frame only on the paths that need it"},
    {"frame",           runFrame,                 Always,      Physical, Framed,
     "places the slots and adds the prologue and the epilogues"},
    {"branch-fold",     runBranchFold,            Optional,    Framed,   Framed,
     "skips empty blocks and joins straight-line ones"},
    {"tail-merge",      runTailMerge,             Optional,    Framed,   Framed,
     "gives rare blocks that end alike one copy of that end"},
    {"branch-fold",     runBranchFold,            Optional,    Framed,   Framed,
     "again, for the blocks that have nothing left"},
    {"tail-dup",        runTailDup,               Optional,    Framed,   Framed,
     "replaces jumps to short blocks by copies of them"},
    {"copy-prop",       runCopyProp,              Optional,    Framed,   Framed,
     "reads past copies and removes the needless ones", KeepsEdges},
    {"pair-accesses",   runPairAccesses,          Optional,    Framed,   Framed,
     "joins neighbouring loads and stores into pairs"},
    {"index-accesses",  runIndexAccesses,         Optional,    Framed,   Framed,
     "folds a pointer's step into an access through it"},
    {"block-layout",    runBlockLayout,           Optional,    Framed,   Framed,
     "orders blocks so that hot edges fall through"},
    {"loop-align",      runLoopAlign,             Optional,    Framed,   Framed,
     "aligns the innermost loops"},
    {"expand",          runExpand,                Always,      Framed,   Final,
     "replaces pseudo-instructions with real ones", KeepsEdges},
    {"schedule",        runSchedule,              Optional,    Final,    Final,
     "orders instructions to hide their latencies", KeepsEdges},
    {"relax-branches",  runRelaxBranches,         Always,      Final,    Final,
     "lets branches fall through, and keeps each within its reach"},
};
// clang-format on

constexpr bool formsConnect(bool optimise) {
  Form form = Ssa;
  for (const Pass& pass : passes) {
    if (!pass.runsAt(optimise)) continue;
    if (pass.needs != form || (pass.isOptional() && pass.leaves != form)) return false;
    form = pass.leaves;
  }
  return form == Final;
}
static_assert(formsConnect(false) && formsConnect(true), "a stage must leave the form that the next one needs");

}  // namespace

std::span<const Pass> pipeline() {
  return passes;
}

MachineFunction& selectFunction(MachineModule& module, const ir::Function& source, Context& context) {
  requireTypesOfTarget(source, module.target);
  MachineFunction& function = module.addFunction(source);
  module.target.select(source, function, context.optimise);
  sweepDeadCode(function);
  if (function.debug) settleDebugValues(function);
  return function;
}

bool runOnFunction(const Pass& pass, MachineFunction& function, Context& context) {
  support::require(function.form == pass.needs, "the function is in the wrong form for the pass");
  std::optional<MotionWatch> watch;
  if (function.debug && context.optimise) watch.emplace(function);
  bool changed = pass.run(function, context);
  if (watch && changed) watch->judge();
  if (function.debug && changed && pass.leaves == Ssa) settleDebugValues(function);
  if (function.debug && pass.needs == NoPhis) noteBirths(function);
  function.form = pass.leaves;
  if (changed && pass.edges == MayChangeEdges) function.updateCfg();
  return changed || pass.needs != pass.leaves;
}

}  // namespace backend
