#include "midend/utils/phi_placement.h"

#include <algorithm>
#include <utility>

#include "midend/analysis/loops.h"

namespace midend {
namespace {

using namespace ir;

/// Past these limits a variable counts as alive everywhere, which costs only time.
constexpr unsigned maxBlocksSearched = 256;
constexpr unsigned maxSpansCrossed = 16;

}  // namespace

PhiPlacement::PhiPlacement(const Function& function, const Dominators& dominators)
    : dominators_(dominators),
      frontiers_(function.blocks().size()),
      headerAbove_(function.blocks().size()),
      seenBy_(function.blocks().size()) {
  findFrontiers(function);
  findSpans(function);
}

/// Back edges go first, inner loops before outer ones, and then the other edges in order. That lets addEdge find most
/// of its short cuts.
void PhiPlacement::findFrontiers(const Function& function) {
  for (size_t id = function.blocks().size(); id-- > 1;) {
    Block* join = function.blocks()[id];
    for (const Block* from : join->predecessors()) {
      if (dominators_.dominates(join, from)) addEdge(from, join);
    }
  }
  for (Block* join : function.blocks()) {
    for (size_t i = join->predecessors().size(); i-- > 0;) {
      if (!dominators_.dominates(join, join->predecessors()[i])) addEdge(join->predecessors()[i], join);
    }
  }
}

/// Puts `join` in the frontier of `from`, and of its dominators below that of the join. It skips blocks whose frontier
/// holds another block that has the join in its own: iterating gives the same answer, and frontiers stay short.
void PhiPlacement::addEdge(const Block* from, Block* join) {
  uint32_t top = dominators_.parent(join)->id;
  bool isBackEdge = dominators_.dominates(join, from);
  auto hasJoin = [&](const Block* block) {
    return !frontiers_[block->id].empty() && frontiers_[block->id].back() == join;
  };
  for (const Block* runner = from; runner->id > top;) {
    if (const Block* header = headerAbove_[runner->id]; header && header != join && header->id > top) runner = header;
    if (hasJoin(runner)) return;
    std::vector<Block*>& frontier = frontiers_[runner->id];
    if (!frontier.empty() && hasJoin(frontier.back())) {
      runner = dominators_.parent(frontier.back());
      continue;
    }
    frontier.push_back(join);
    if (isBackEdge && !headerAbove_[runner->id]) headerAbove_[runner->id] = join;
    runner = dominators_.parent(runner);
  }
}

void PhiPlacement::findSpans(const Function& function) {
  std::vector<Span> open;
  for (const Block* block : function.blocks()) {
    if (isCycleHeader(block)) open.push_back({block->id, block->predecessors().back()->id});
    while (!open.empty() && open.back().last <= block->id) open.pop_back();
    innermostSpan_.push_back(open.empty() ? Span() : open.back());
  }
}

/// Whether some read may be reached from the start of `scope` without an assignment on the way.
bool PhiPlacement::isAliveOnEntry(const Block* scope, const Accesses& accesses) {
  if (!accesses.readOnEntryTo.empty() && accesses.readOnEntryTo.front() == scope) return true;
  if (accesses.assignedIn.front() == scope) return false;
  ++searches_;
  for (const Block* block : accesses.assignedIn) seenBy_[block->id] = searches_;
  std::vector<const Block*> pending = accesses.readOnEntryTo;
  for (unsigned searched = 0; !pending.empty();) {
    const Block* block = pending.back();
    pending.pop_back();
    for (const Block* from : block->predecessors()) {
      if (from == scope || ++searched > maxBlocksSearched) return true;
      if (std::exchange(seenBy_[from->id], searches_) != searches_) pending.push_back(from);
    }
  }
  return false;
}

/// A block that dominates every access, and where the variable is dead on entry; or null.
const Block* PhiPlacement::scopeOf(const Accesses& accesses) {
  const Block* scope = accesses.assignedIn.front();
  unsigned climbed = 0;
  for (const auto* blocks : {&accesses.assignedIn, &accesses.readOnEntryTo}) {
    for (const Block* block : *blocks) {
      for (; !dominators_.dominates(scope, block); scope = dominators_.parent(scope)) {
        if (++climbed > maxBlocksSearched) return nullptr;
      }
    }
  }
  return isAliveOnEntry(scope, accesses) ? nullptr : scope;
}

/// After its last access, a variable is alive only as long as a back edge within its scope can lead to a read.
uint32_t PhiPlacement::lastAliveBlock(const Accesses& accesses, const Block* scope) const {
  uint32_t last = accesses.assignedIn.back()->id;
  if (!accesses.readOnEntryTo.empty()) last = std::max(last, accesses.readOnEntryTo.back()->id);
  for (unsigned crossed = 0; crossed < maxSpansCrossed; ++crossed) {
    if (innermostSpan_[last].first <= (scope ? scope->id : 0)) return last;
    last = innermostSpan_[last].last;
  }
  return UINT32_MAX;
}

PhiPlacement::Result PhiPlacement::place(Accesses accesses) {
  // The entry has no frontier, and many variables get a first value there that nothing reads.
  bool isAssignedOnEntry = !accesses.assignedIn.empty() && accesses.assignedIn.front()->id == 0;
  if (isAssignedOnEntry) accesses.assignedIn.erase(accesses.assignedIn.begin());
  if (accesses.assignedIn.empty()) return {};
  const Block* scope = scopeOf(accesses);
  uint32_t last = lastAliveBlock(accesses, scope);
  Result result;
  result.ignoresEntry = isAssignedOnEntry && scope != nullptr;
  ++searches_;
  for (std::vector<const Block*> pending = accesses.assignedIn; !pending.empty();) {
    const Block* block = pending.back();
    pending.pop_back();
    for (Block* join : frontiers_[block->id]) {
      if (std::exchange(seenBy_[join->id], searches_) == searches_) continue;
      if (scope && (join == scope || !dominators_.dominates(scope, join))) continue;
      if (join->id > last) {
        result.lastBlock = last;
      } else {
        result.joins.push_back(join);
        pending.push_back(join);
      }
    }
  }
  return result;
}

}  // namespace midend
