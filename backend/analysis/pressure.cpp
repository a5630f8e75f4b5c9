#include "backend/analysis/pressure.h"

#include <algorithm>
#include <climits>
#include <set>

#include "backend/analysis/virtual_liveness.h"
#include "backend/mir/target.h"

namespace backend {
namespace {

/// Counts live registers while walking a block upwards.
class LiveCounter {
 public:
  LiveCounter(const MachineFunction& function, const VirtualLiveness& liveness)
      : function_(function), liveness_(liveness), states_(function.registerCount()) {}

  void enter(const Block* block) {
    block_ = block;
    for (Bank bank : {Bank::General, Bank::Vector}) {
      counts_[static_cast<unsigned>(bank)] = static_cast<int>(liveness_.countIn(liveness_.liveOut(block), bank));
    }
  }

  void set(Reg reg, bool isLive) {
    State& state = states_[reg.index()];
    bool wasLive = state.block == block_ ? state.isLive : liveness_.isLiveOut(block_, reg);
    RegClass regClass = function_.classOf(reg);
    counts_[static_cast<unsigned>(regClass.bank)] += (int{isLive} - int{wasLive}) * regClass.count;
    state = {block_, isLive};
  }

  int count(unsigned bank) const { return counts_[bank]; }

 private:
  struct State {
    const Block* block = nullptr;
    bool isLive = false;
  };

  const MachineFunction& function_;
  const VirtualLiveness& liveness_;
  const Block* block_ = nullptr;
  std::vector<State> states_;
  std::array<int, bankCount> counts_{};
};

}  // namespace

RegisterPressure::RegisterPressure(const MachineFunction& function)
    : function_(function), liveness_(function), peaks_(function.blocks.size()), hasCall_(function.blocks.size()) {
  for (Bank bank : {Bank::General, Bank::Vector}) {
    for (Reg reg : function.target.registers.allocatable[bank]) {
      ++limits_[static_cast<unsigned>(bank)].anywhere;
      if (function.target.convention.preserved.has(reg)) ++limits_[static_cast<unsigned>(bank)].acrossCalls;
    }
  }

  LiveCounter counter(function, liveness_);
  for (const Block* block : function.blocks) {
    auto record = [&](int Peak::*field) {
      for (unsigned bank = 0; bank < bankCount; ++bank) {
        int& peak = peaks_[block->index][bank].*field;
        peak = std::max(peak, counter.count(bank));
      }
    };
    counter.enter(block);
    for (const Instruction& instruction : block->reversed()) {
      if (instruction.is(op::Phi)) break;
      for (const Operand& operand : instruction.operands) {
        if (operand.isVirtual() && operand.isDef) counter.set(operand.reg, false);
      }
      if (instruction.has(Calls)) {
        hasCall_[block->index] = true;
        record(&Peak::acrossCalls);
      }
      for (const Operand& operand : instruction.operands) {
        if (operand.isVirtual() && !operand.isDef) counter.set(operand.reg, true);
      }
      record(&Peak::anywhere);
    }
  }
}

int RegisterPressure::room(const Block* block, Bank bank) const {
  const Peak& peak = peaks_[block->index][static_cast<unsigned>(bank)];
  const Peak& limit = limits_[static_cast<unsigned>(bank)];
  int room = limit.anywhere - peak.anywhere;
  return hasCall_[block->index] ? std::min(room, limit.acrossCalls - peak.acrossCalls) : room;
}

int RegisterPressure::room(const support::Cycle& loop, Bank bank) const {
  int least = INT_MAX;
  bool mayBorrow = loop.children.empty();
  for (support::Node node : loop.nodes) {
    least = std::min(least, room(function_.blocks[node], bank));
    mayBorrow = mayBorrow && !hasCall_[node];
  }
  return mayBorrow ? least + passingThrough(loop, bank) : least;
}

int RegisterPressure::passingThrough(const support::Cycle& loop, Bank bank) const {
  const Block* header = function_.blocks[loop.header];
  std::set<Reg> used;
  for (support::Node node : loop.nodes) {
    for (const Instruction& instruction : *function_.blocks[node]) {
      for (const Operand& operand : instruction.operands) {
        bool comesIn = operand.isVirtual() && liveness_.isLiveIn(header, operand.reg);
        if (comesIn && function_.bankOf(operand.reg) == bank) used.insert(operand.reg);
      }
    }
  }
  return static_cast<int>(liveness_.countIn(liveness_.liveIn(header), bank) - used.size());
}

void RegisterPressure::add(const Block* block, Bank bank, int change) {
  Peak& peak = peaks_[block->index][static_cast<unsigned>(bank)];
  peak.anywhere += change;
  peak.acrossCalls += change;
}

}  // namespace backend
