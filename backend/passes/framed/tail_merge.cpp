#include "backend/passes/framed/tail_merge.h"

#include <algorithm>

#include "backend/analysis/control_flow.h"
#include "backend/analysis/effects.h"
#include "backend/mir/builder.h"
#include "backend/mir/context.h"
#include "backend/utils/tails.h"

namespace backend {
namespace {

/// Among the ways into one block, this many kinds of ending are told apart.
constexpr size_t maxGroups = 16;
/// Fewer saved instructions would not pay for the jumps.
constexpr size_t minSaved = 2;

using Group = std::vector<Block*>;

bool mayShare(const Instruction& instruction) {
  return !instruction.has(Calls) && !instruction.is(op::Assembly);
}

/// Sorts blocks by their terminators and the instructions just before those.
std::vector<Group> groupByEnding(const Group& blocks) {
  std::vector<Group> groups;
  for (Block* block : blocks) {
    auto group = std::ranges::find_if(groups, [&](const Group& known) {
      return areIdentical(*known[0]->terminator(), *block->terminator()) &&
             commonTailSize(std::array{known[0], block}, mayShare, 1) > 0;
    });
    if (group != groups.end()) {
      group->push_back(block);
    } else if (groups.size() < maxGroups && block->size() > 1) {
      groups.push_back({block});
    }
  }
  return groups;
}

class TailMerger {
 public:
  explicit TailMerger(MachineFunction& function) : function_(function), flow_(function) {}

  /// Returns how many shared blocks it has made.
  unsigned run() {
    std::vector<Group> pending(1);
    for (Block* block : function_.blocks) {
      if (block->terminator()->is(op::Return)) pending[0].push_back(block);
      Group sources = blocksJumpingTo(block);
      std::erase(sources, block);
      if (sources.size() > 1) pending.push_back(sources);
    }
    unsigned made = 0;
    while (!pending.empty()) {
      std::vector<Group> groups = groupByEnding(pending.back());
      pending.pop_back();
      for (Group& group : groups) {
        if (!merge(group)) continue;
        ++made;
        pending.push_back(group);  // Some of them may have more in common.
      }
    }
    return made;
  }

 private:
  /// The hottest block may join in however often it runs, since it can fall through.
  bool merge(Group& group) {
    const Block* hottest = std::ranges::max(group, {}, [&](const Block* block) { return flow_.frequency(block); });
    std::erase_if(group, [&](const Block* block) { return block != hottest && !isRare(flow_, block); });
    size_t size = group.size() > 1 ? commonTailSize(group, mayShare) : 0;
    if ((group.size() - 1) * size < minSaved) return false;
    Block* shared = function_.newBlock();
    shared->insert(nullptr, function_.clone(*hottest->terminator()));
    moveCommonTail(function_, group, size, shared);
    for (Block* block : group) {
      Instruction* old = block->terminator();
      Builder(function_, *old).jump(shared);
      old->erase();
    }
    shared->terminator()->location = {};
    return true;
  }

  MachineFunction& function_;
  ControlFlow flow_;
};

}  // namespace

bool runTailMerge(MachineFunction& function, Context& context) {
  if (function.blocks.size() <= 2) return false;
  unsigned made = TailMerger(function).run();
  context.count("tail-merge.shared", made);
  return made > 0;
}

}  // namespace backend
