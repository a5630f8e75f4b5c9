// The main step of machine-sink: moves each instruction down the dominator tree, and asks for edges to be split.

#include <algorithm>
#include <map>
#include <utility>

#include "backend/analysis/effects.h"
#include "backend/mir/target.h"
#include "backend/passes/ssa/machine_sink/steps.h"
#include "backend/utils/motion.h"

namespace backend::sink {
namespace {
using support::Node;

/// A value with a use further down the dominator tree, or with more users, stays where it is.
constexpr uint32_t maxDistance = 32;
constexpr size_t maxUsers = 64;
/// A load is taken to conflict with more blocks on its way than this, or with more stores and calls.
constexpr size_t maxPathBlocks = 20;
constexpr size_t maxWriters = 32;
/// A place counts as colder if it runs at most this often for each run of the present one.
constexpr double colderShare = 0.95;
/// An edge this unlikely is worth a block even for one cheap instruction.
constexpr double unlikelyEdge = 0.4;

bool mayWriteMemory(const Instruction& instruction) {
  return instruction.has(Calls | Stores | SideEffect);
}

class Sinker {
 public:
  Sinker(State& state, std::vector<BlockEdge>& wantedEdges)
      : state_(state),
        function_(state.function),
        dominators_(state.dominators),
        cycles_(state.flow.cycles),
        hasIrreducible_(cycles_.hasIrreducible()),
        wantedEdges_(wantedEdges),
        writers_(function_.blocks.size()),
        visited_(function_.blocks.size()) {}

  /// Users are visited before their operands, so that the operands can follow them.
  bool run() {
    bool changed = false;
    const std::vector<Node>& order = cycles_.reversePostorder();
    for (auto node = order.rbegin(); node != order.rend(); ++node) {
      for (Instruction& instruction : function_.blocks[*node]->reversed()) {
        if (mayWriteMemory(instruction) && writers_[*node].size() <= maxWriters) {
          writers_[*node].push_back(&instruction);
        }
        if (onlyComputesResult(instruction, state_.liveness) && trySink(instruction)) changed = true;
      }
      visited_[*node] = true;
    }
    return changed;
  }

 private:
  /// Where a value is needed.
  struct Uses {
    Node dominator = support::noNode;  ///< The last block before them all. A phi reads at the end of a predecessor.
    Block* phiBlock = nullptr;         ///< Set if they all are phis of this block, fed from `dominator`.
  };

  std::optional<Uses> findUses(const Instruction& instruction) const {
    std::span<Instruction* const> users = state_.defUse.users(instruction.result());
    if (users.empty() || users.size() > maxUsers) return std::nullopt;
    uint32_t maxDepth = dominators_.depth(instruction.block()->index) + maxDistance;
    Uses uses = {support::noNode, users.front()->block()};
    for (const Instruction* user : users) {
      bool isPhi = user->is(op::Phi);
      if (isPhi && user->incomingCount() > maxUsers) return std::nullopt;
      if (!isPhi || user->block() != uses.phiBlock) uses.phiBlock = nullptr;
      for (size_t index = 0; index < (isPhi ? user->incomingCount() : 1); ++index) {
        if (isPhi && user->incomingValue(index).reg != instruction.result()) continue;
        Node node = (isPhi ? user->incomingBlock(index) : user->block())->index;
        if (dominators_.depth(node) > maxDepth) return std::nullopt;
        if (uses.dominator != support::noNode && uses.dominator != node) uses.phiBlock = nullptr;
        uses.dominator = uses.dominator == support::noNode ? node : dominators_.nearestCommon(uses.dominator, node);
      }
    }
    return uses;
  }

  bool trySink(Instruction& instruction) {
    std::optional<Uses> uses = findUses(instruction);
    if (!uses) return false;
    Block* target = coldestBlock(instruction, uses->dominator);
    if (target != nullptr) {
      moveBefore(instruction, *target->firstNonPhi());
      state_.context.count(instruction.mayLoad() ? "machine-sink.load" : "machine-sink.sink");
    }
    if (uses->phiBlock != nullptr && uses->dominator == instruction.block()->index) {
      considerEdge(instruction, uses->phiBlock);
    } else if (Block* header = loopEnteredFrom(instruction.block(), uses->dominator)) {
      considerEdge(instruction, header);
    }
    return target != nullptr;
  }

  /// Climbs the dominator tree from the uses. Of equally cold blocks, the highest keeps the inputs alive least long.
  Block* coldestBlock(const Instruction& instruction, Node lowest) {
    Node home = instruction.block()->index;
    bool hasInputs = std::ranges::any_of(instruction.operands, &Operand::isUse);
    Block* best = nullptr;
    double limit = state_.flow.frequencies.of(home) * colderShare;
    for (Node node = lowest; node != home; node = dominators_.parent(node)) {
      Block* block = function_.blocks[node];
      if (state_.flow.frequency(block) > limit || !canOpen(instruction, block)) continue;
      best = block;
      // From here on, a higher block wins if it is about as cold; with no inputs to keep alive, only if it is colder.
      limit = state_.flow.frequency(block) * (hasInputs ? 1 / colderShare : colderShare);
      limit = std::min(limit, state_.flow.frequencies.of(home) * colderShare);
    }
    return best;
  }

  /// Whether the instruction may run at the top of `block` instead. It never enters a loop.
  bool canOpen(const Instruction& instruction, Block* block) {
    const Block* home = instruction.block();
    support::CycleId cycle = cycles_.innermost(block->index);
    if (cycles_.isHeader(block->index) || (cycle != support::noCycle && !cycles_.contains(cycle, home->index))) {
      return false;
    }
    if (hasIrreducible_ && (block->predecessors.size() > 1 || block->predecessors[0] != home)) return false;
    if (destroysLiveFlags(instruction, block)) return false;
    return (!instruction.mayLoad() || isUnchangedUpTo(instruction, block)) && hasRoomUpTo(instruction, block);
  }

  bool destroysLiveFlags(const Instruction& instruction, const Block* block) const {
    return instruction.has(WritesFlags) && state_.liveness.liveIn(block).hasFlags();
  }

  /// In the block being visited, only the writers below the present instruction are listed so far.
  bool mayBeClobberedIn(const Instruction& load, const Block* block) const {
    const std::vector<const Instruction*>& writers = writers_[block->index];
    return writers.size() > maxWriters || std::ranges::any_of(writers, [&](const Instruction* writer) {
             return mayClobber(function_, *writer, load, true);
           });
  }

  /// Whether no path from the load to the start of `target` may write its bytes.
  bool isUnchangedUpTo(const Instruction& load, const Block* target) const {
    if (load.facts().isReadOnly) return true;
    std::vector<const Block*> path = {target};
    for (size_t index = 0; index < path.size(); ++index) {
      if (path[index] == load.block()) continue;
      for (const Block* block : path[index]->predecessors) {
        if (std::ranges::find(path, block) != path.end()) continue;
        bool isListed = block == load.block() || visited_[block->index];
        if (path.size() > maxPathBlocks || !isListed || mayBeClobberedIn(load, block)) return false;
        path.push_back(block);
      }
    }
    return true;
  }

  /// The inputs live longer and the result less long, which takes more registers if there are several inputs.
  bool hasRoomUpTo(const Instruction& instruction, const Block* target) {
    if (target->predecessors.size() == 1 && target->predecessors[0] == instruction.block()) return true;
    int extra = state_.extraRegisters(instruction, target);
    for (Node node = dominators_.parent(target->index); extra > 0 && node != instruction.block()->index;
         node = dominators_.parent(node)) {
      if (state_.pressure().room(function_.blocks[node], function_.bankOf(instruction.result())) < extra) return false;
    }
    return true;
  }

  /// A successor that dominates `uses` and heads a loop that only `home` enters.
  Block* loopEnteredFrom(const Block* home, Node uses) const {
    if (home->successors.size() != 2) return nullptr;
    for (Block* next : home->successors) {
      if (!cycles_.isHeader(next->index) || !dominators_.dominates(next->index, uses)) continue;
      auto isHomeOrLatch = [&](const Block* from) {
        return from == home || dominators_.dominates(next->index, from->index);
      };
      if (next->predecessors.size() <= maxUsers && std::ranges::all_of(next->predecessors, isHomeOrLatch)) return next;
    }
    return nullptr;
  }

  /// Asks for a block on the edge to `to`, if the instruction could sink there and that would pay for the jump.
  void considerEdge(const Instruction& instruction, Block* to) {
    Block* from = instruction.block();
    support::CycleId cycle = cycles_.innermost(from->index);
    if (!isCritical({from, to}) || from->successors.size() > maxUsers) return;
    if (dominators_.dominates(to->index, from->index) || (cycle != support::noCycle && !cycles_[cycle].isReducible)) {
      return;
    }
    if (destroysLiveFlags(instruction, to) || (instruction.mayLoad() && mayBeClobberedIn(instruction, from))) return;
    double probability =
        state_.flow.probability(from, std::ranges::find(from->successors, to) - from->successors.begin());
    if (probability >= colderShare) return;

    bool isSecondWish = ++wishes_[{from->index, to->index}] > 1;
    // The jump that a new block needs is free if what follows is a return, which is copied in its place.
    if (!function_.target.isCheap(instruction) || probability <= unlikelyEdge || isSecondWish ||
        to->terminator()->is(op::Return) || operandCouldFollow(instruction) || pairsWithOtherEdge(instruction, to)) {
      wantedEdges_.push_back({from, to});
    }
  }

  bool operandCouldFollow(const Instruction& instruction) const {
    return std::ranges::any_of(instruction.operands, [&](const Operand& operand) {
      if (!operand.isUse() || !state_.defUse.hasOneUse(operand.reg)) return false;
      const Instruction* definition = state_.defUse.definition(operand.reg);
      return definition != nullptr && definition->block() == instruction.block() && !definition->mayLoad() &&
             onlyComputesResult(*definition, state_.liveness);
    });
  }

  /// Two edges that bring copies of one value to a block are split together, or not at all.
  bool pairsWithOtherEdge(const Instruction& copy, Block* to) {
    Reg root = copyRoot(function_, state_.defUse, copy.result()).reg;
    if (root == copy.result() || !root.isVirtual()) return false;
    auto [other, isFirst] = copyEdges_.try_emplace({to->index, root.id()}, copy.block());
    if (isFirst) return false;
    state_.context.count("copy-root.resolved");
    wantedEdges_.push_back({other->second, to});
    return true;
  }

  State& state_;
  MachineFunction& function_;
  const support::DominatorTree& dominators_;
  const support::CycleForest& cycles_;
  bool hasIrreducible_;
  std::vector<BlockEdge>& wantedEdges_;
  std::vector<std::vector<const Instruction*>> writers_;  ///< By block: its stores and calls, once it is visited.
  std::vector<bool> visited_;
  std::map<std::pair<Node, Node>, unsigned> wishes_;
  std::map<std::pair<Node, uint32_t>, Block*> copyEdges_;
};

}  // namespace

bool sinkToColderBlocks(State& state, std::vector<BlockEdge>& wantedEdges) {
  return state.function.blocks.size() > 1 && Sinker(state, wantedEdges).run();
}

}  // namespace backend::sink
