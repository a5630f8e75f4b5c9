#pragma once

#include <bit>
#include <span>
#include <vector>

#include "backend/mir/function.h"

namespace backend {

/// Which virtual registers are live into and out of each block. A phi reads its input at the end of the predecessor,
/// and its result is not live into its block.
///
/// The registers that cross blocks are traced 64 at a time, backwards from their uses, so the cost follows the size of
/// the live ranges and not blocks times registers.
class VirtualLiveness {
 public:
  /// Up to 64 registers: one bit for each member of the group.
  struct Word {
    uint32_t group;
    uint64_t bits;
  };
  using Set = std::span<const Word>;  ///< In order of group.

  explicit VirtualLiveness(const MachineFunction& function);

  bool crossesBlocks(Reg reg) const { return reg.index() < ranks_.size() && ranks_[reg.index()] != noRank; }
  bool isLiveIn(const Block* block, Reg reg) const { return contains(liveIn(block), reg); }
  bool isLiveOut(const Block* block, Reg reg) const { return contains(liveOut(block), reg); }
  Set liveIn(const Block* block) const { return liveIn_[block->index]; }
  Set liveOut(const Block* block) const { return liveOut_[block->index]; }

  unsigned countIn(Set set, Bank bank) const;

  /// Calls `visit(Reg)` for each member of `set` that `excluded` lacks.
  template <typename Visit>
  void forEach(Set set, Set excluded, Visit visit) const {
    auto other = excluded.begin();
    for (const Word& word : set) {
      while (other != excluded.end() && other->group < word.group) ++other;
      uint64_t bits = other != excluded.end() && other->group == word.group ? word.bits & ~other->bits : word.bits;
      for (; bits != 0; bits &= bits - 1) visit(crossing_[word.group * groupSize + std::countr_zero(bits)]);
    }
  }

 private:
  static constexpr uint32_t noRank = UINT32_MAX;
  static constexpr uint32_t groupSize = 64;

  struct Event;
  struct Tracer;

  std::vector<Event> collectEvents(const MachineFunction& function);
  bool contains(Set set, Reg reg) const;

  std::vector<Reg> crossing_;
  std::vector<uint32_t> ranks_;          ///< By register: its place in crossing_.
  std::vector<uint64_t> vectorMembers_;  ///< By group.
  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::vector<std::pmr::vector<Word>> liveIn_;
  std::pmr::vector<std::pmr::vector<Word>> liveOut_;
};

}  // namespace backend
