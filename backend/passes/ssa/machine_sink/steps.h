#pragma once

#include <optional>
#include <vector>

#include "backend/analysis/control_flow.h"
#include "backend/analysis/def_use.h"
#include "backend/analysis/physical_liveness.h"
#include "backend/analysis/pressure.h"
#include "backend/analysis/virtual_liveness.h"
#include "backend/mir/context.h"
#include "backend/utils/cfg_edit.h"

/// The steps of machine-sink. Each returns whether it changed anything.
namespace backend::sink {

/// What the steps share. It lasts until the control-flow graph changes.
class State {
 public:
  State(MachineFunction& function, Context& context, DefUse& defUse)
      : function(function),
        context(context),
        defUse(defUse),
        flow(function),
        dominators(flow.graph),
        liveness(function) {}

  MachineFunction& function;
  Context& context;
  DefUse& defUse;
  ControlFlow flow;
  support::DominatorTree dominators;
  PhysicalLiveness liveness;

  /// Worked out on first use, because most moves need no extra register.
  RegisterPressure& pressure();
  /// How many more registers are live on entry to `block` if the instruction runs there and not earlier.
  int extraRegisters(const Instruction& instruction, const Block* block);

 private:
  std::optional<RegisterPressure> pressure_;
};

/// Repeats an addition or a constant at each of its users, if they all can absorb it for free.
///
///     %q = add %p, 40; ...; load [%q]         =>    load [%p + 40]
///     %q = add %p, 40; ...; r0 = copy %q      =>    %t = add %p, 40; r0 = copy %t
bool foldIntoUsers(State& state);

/// Sinks to the coldest blocks there are. Adds to `wantedEdges` those that would be better places if they had a block.
bool sinkToColderBlocks(State& state, std::vector<BlockEdge>& wantedEdges);

/// Moves constants from a preheader into its loop, while the loop has more live values than registers.
bool sinkIntoCycles(State& state);

}  // namespace backend::sink
