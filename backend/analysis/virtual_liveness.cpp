#include "backend/analysis/virtual_liveness.h"

#include <algorithm>
#include <queue>
#include <utility>

namespace backend {

/// What one block does with one register.
struct VirtualLiveness::Event {
  enum class Kind : uint8_t { Defines, ReadsOnEntry, ReadsAtEnd };

  uint32_t reg;  ///< First its index, then its rank.
  uint32_t block;
  Kind kind;
};

/// Solves the data-flow equations for one group of registers, touching only the blocks where one is live.
struct VirtualLiveness::Tracer {
  struct State {
    uint64_t defined = 0;
    uint64_t in = 0;
    uint64_t out = 0;
    bool isTouched = false;
    bool isQueued = false;
  };

  const MachineFunction& function;
  std::vector<State> states{function.blocks.size()};
  std::vector<uint32_t> touched{};
  std::priority_queue<uint32_t> queue{};  ///< Latest block first, which follows the flow of liveness.

  State& touch(uint32_t block) {
    if (!std::exchange(states[block].isTouched, true)) touched.push_back(block);
    return states[block];
  }

  void addIn(uint32_t block, uint64_t bits) {
    State& state = touch(block);
    if ((bits & ~state.in) == 0) return;
    state.in |= bits;
    if (!std::exchange(state.isQueued, true)) queue.push(block);
  }

  void addOut(uint32_t block, uint64_t bits) {
    touch(block).out |= bits;
    addIn(block, bits & ~states[block].defined);
  }

  void solve(std::span<const Event> events) {
    auto bitOf = [](const Event& event) { return uint64_t{1} << event.reg % groupSize; };
    for (const Event& event : events) {
      if (event.kind == Event::Kind::Defines) touch(event.block).defined |= bitOf(event);
    }
    for (const Event& event : events) {
      if (event.kind == Event::Kind::ReadsOnEntry) addIn(event.block, bitOf(event));
      if (event.kind == Event::Kind::ReadsAtEnd) addOut(event.block, bitOf(event));
    }
    while (!queue.empty()) {
      uint32_t block = queue.top();
      queue.pop();
      states[block].isQueued = false;
      for (const Block* predecessor : function.blocks[block]->predecessors) {
        addOut(predecessor->index, states[block].in);
      }
    }
  }
};

VirtualLiveness::VirtualLiveness(const MachineFunction& function)
    : ranks_(function.registerCount(), noRank),
      liveIn_(function.blocks.size(), &arena_),
      liveOut_(function.blocks.size(), &arena_) {
  std::vector<Event> events = collectEvents(function);
  std::vector<std::vector<Event>> byGroup((crossing_.size() + groupSize - 1) / groupSize);
  for (const Event& event : events) {
    uint32_t rank = ranks_[event.reg];
    if (rank != noRank) byGroup[rank / groupSize].push_back({rank, event.block, event.kind});
  }

  vectorMembers_.resize(byGroup.size());
  for (uint32_t rank = 0; rank < crossing_.size(); ++rank) {
    if (function.bankOf(crossing_[rank]) == Bank::Vector) {
      vectorMembers_[rank / groupSize] |= uint64_t{1} << rank % groupSize;
    }
  }

  Tracer tracer{function};
  for (uint32_t group = 0; group < byGroup.size(); ++group) {
    tracer.solve(byGroup[group]);
    for (uint32_t block : tracer.touched) {
      Tracer::State state = std::exchange(tracer.states[block], {});
      if (state.in != 0) liveIn_[block].push_back({group, state.in});
      if (state.out != 0) liveOut_[block].push_back({group, state.out});
    }
    tracer.touched.clear();
  }
}

/// Also ranks the registers that cross blocks.
std::vector<VirtualLiveness::Event> VirtualLiveness::collectEvents(const MachineFunction& function) {
  std::vector<Event> events;
  std::vector<const Block*> lastSeenIn(function.registerCount());
  std::vector<const Block*> lastDefinedIn(function.registerCount());
  auto read = [&](Reg reg, const Block* block, Event::Kind kind) {
    events.push_back({reg.index(), block->index, kind});
    if (ranks_[reg.index()] != noRank) return;
    ranks_[reg.index()] = crossing_.size();
    crossing_.push_back(reg);
  };

  for (const Block* block : function.blocks) {
    for (const Instruction& instruction : *block) {
      for (size_t index = 0; index < instruction.operands.size(); ++index) {
        const Operand& operand = instruction[index];
        if (!operand.isVirtual() || operand.isUndefined || (operand.isDef && !function.keepsOtherParts(operand))) {
          continue;
        }
        if (instruction.is(op::Phi)) {
          read(operand.reg, instruction[index + 1].block, Event::Kind::ReadsAtEnd);
        } else if (std::exchange(lastSeenIn[operand.reg.index()], block) != block) {
          read(operand.reg, block, Event::Kind::ReadsOnEntry);
        }
      }
      for (const Operand& operand : instruction.operands) {
        if (!operand.isDef || !operand.isVirtual()) continue;
        lastSeenIn[operand.reg.index()] = block;
        if (std::exchange(lastDefinedIn[operand.reg.index()], block) == block) continue;
        events.push_back({operand.reg.index(), block->index, Event::Kind::Defines});
      }
    }
  }
  return events;
}

bool VirtualLiveness::contains(Set set, Reg reg) const {
  if (!crossesBlocks(reg)) return false;
  uint32_t rank = ranks_[reg.index()];
  auto word = std::ranges::lower_bound(set, rank / groupSize, {}, &Word::group);
  return word != set.end() && word->group == rank / groupSize && (word->bits >> rank % groupSize & 1) != 0;
}

unsigned VirtualLiveness::countIn(Set set, Bank bank) const {
  unsigned count = 0;
  for (const Word& word : set) {
    uint64_t vectors = vectorMembers_[word.group];
    count += std::popcount(word.bits & (bank == Bank::Vector ? vectors : ~vectors));
  }
  return count;
}

}  // namespace backend
