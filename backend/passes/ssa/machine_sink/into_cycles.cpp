// The step of machine-sink that moves constants back into a loop that is short of registers.

#include <algorithm>
#include <climits>

#include "backend/analysis/effects.h"
#include "backend/passes/ssa/machine_sink/steps.h"
#include "backend/utils/motion.h"

namespace backend::sink {
namespace {

constexpr unsigned maxCandidates = 50;
constexpr size_t maxUsers = 8;

/// The first user, if all the users are in one block that belongs to the cycle itself, and none is a phi.
Instruction* firstUserInCycle(const State& state, const Instruction& constant, support::CycleId cycle) {
  std::span<Instruction* const> users = state.defUse.users(constant.result());
  if (users.empty() || users.size() > maxUsers) return nullptr;
  const Block* block = users.front()->block();
  auto isPlainUser = [&](const Instruction* user) { return user->block() == block && !user->is(op::Phi); };
  if (state.flow.cycles.innermost(block->index) != cycle || !std::ranges::all_of(users, isPlainUser)) return nullptr;
  return *std::ranges::min_element(users, {}, &Instruction::position);
}

bool sinkIntoCycle(State& state, support::CycleId id, const Block* preheader) {
  const support::Cycle& cycle = state.flow.cycles[id];
  bool changed = false;
  unsigned candidates = 0;
  for (Instruction& constant : preheader->reversed()) {
    if (!isRematerialisable(constant) || !constant.result().isVirtual()) continue;
    if (++candidates > maxCandidates) break;
    Instruction* user = firstUserInCycle(state, constant, id);
    Bank bank = state.function.bankOf(constant.result());
    if (user == nullptr || state.pressure().room(cycle, bank) >= 0) continue;
    moveBefore(constant, *user);
    for (support::Node node : cycle.nodes) state.pressure().add(state.function.blocks[node], bank, -1);
    state.context.count("machine-sink.into-cycle");
    changed = true;
  }
  return changed;
}

}  // namespace

bool sinkIntoCycles(State& state) {
  if (state.flow.cycles.cycles().empty()) return false;
  numberInstructions(state.function);
  bool changed = false;
  for (support::CycleId id = 0; id < state.flow.cycles.cycles().size(); ++id) {
    const Block* preheader = preheaderOf(state.function, state.flow.cycles, id);
    if (preheader != nullptr && sinkIntoCycle(state, id, preheader)) changed = true;
  }
  return changed;
}

}  // namespace backend::sink
