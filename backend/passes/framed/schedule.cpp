#include "backend/passes/framed/schedule.h"

#include <algorithm>

#include "backend/analysis/control_flow.h"
#include "backend/analysis/effects.h"
#include "backend/mir/context.h"
#include "backend/mir/target.h"

namespace backend {
namespace {

constexpr size_t maxWindow = 64;
constexpr unsigned issueWidth = 2;

/// Schedules one run of instructions with no call in it.
class Window {
 public:
  explicit Window(const MachineFunction& function) : function_(function) {}

  size_t size() const { return nodes_.size(); }

  void add(Instruction& instruction) {
    Node node{&instruction, readUnits(function_, instruction), writtenUnits(function_, instruction), {}};
    for (Node& earlier : nodes_) {
      // Two accesses may be taken to see the same base: if it changes in between, that write orders them anyway.
      bool feeds = earlier.written.overlaps(node.read);
      bool conflicts = feeds || node.written.overlaps(earlier.read | earlier.written) ||
                       (mayInteract(*earlier.instruction) && mayInteract(instruction) &&
                        mustStayOrdered(function_, *earlier.instruction, instruction, true));
      if (!conflicts) continue;
      earlier.followers.push_back({nodes_.size(), feeds ? latency(*earlier.instruction, node.read) : 0});
      ++node.waitingFor;
    }
    nodes_.push_back(std::move(node));
  }

  /// Puts the instructions before `end` in their new order, and empties the window. Returns whether the order changed.
  bool flush(Instruction& end) {
    findHeights();
    bool changed = false;
    size_t placed = 0;
    for (unsigned cycle = 0; placed < nodes_.size(); ++cycle) {
      bool isMemoryBusy = false;
      for (unsigned slot = 0; slot < issueWidth; ++slot) {
        Node* best = pick(cycle, isMemoryBusy);
        if (best == nullptr) break;
        changed = changed || best != &nodes_[placed];
        ++placed;
        isMemoryBusy = isMemoryBusy || accessesMemory(*best->instruction);
        issue(*best, cycle);
        end.block()->insert(&end, best->instruction);
      }
    }
    nodes_.clear();
    return changed;
  }

 private:
  struct Dependence {
    size_t node;
    unsigned delay;
  };

  struct Node {
    Instruction* instruction;
    UnitSet read;
    UnitSet written;
    std::vector<Dependence> followers;
    unsigned waitingFor = 0;
    unsigned height = 0;  ///< The longest chain of latencies from here to the end.
    unsigned readyAt = 0;
    bool isIssued = false;
  };

  static bool accessesMemory(const Instruction& instruction) { return instruction.mayLoad() || instruction.mayStore(); }
  static bool mayInteract(const Instruction& instruction) {
    return accessesMemory(instruction) || instruction.has(MayTrap);
  }

  /// A base register that an access updates is ready long before the data.
  static unsigned latency(const Instruction& producer, UnitSet read) {
    bool readsResult = !producer.mayStore() &&
                       (!producer.mayLoad() || read.overlaps(producer[0].writtenUnits()) || producer.is(op::LoadPair));
    return readsResult ? producer.info().latency : 1;
  }

  void findHeights() {
    for (size_t index = nodes_.size(); index-- > 0;) {
      Node& node = nodes_[index];
      node.height = node.instruction->info().latency;
      for (Dependence follower : node.followers) {
        node.height = std::max(node.height, follower.delay + nodes_[follower.node].height);
      }
    }
  }

  /// The highest instruction that is ready. Only one in a cycle may access memory.
  Node* pick(unsigned cycle, bool isMemoryBusy) {
    Node* best = nullptr;
    for (Node& node : nodes_) {
      bool isReady = !node.isIssued && node.waitingFor == 0 && node.readyAt <= cycle;
      if (!isReady || (isMemoryBusy && accessesMemory(*node.instruction))) continue;
      if (best == nullptr || node.height > best->height) best = &node;
    }
    return best;
  }

  void issue(Node& node, unsigned cycle) {
    node.isIssued = true;
    for (Dependence dependence : node.followers) {
      Node& follower = nodes_[dependence.node];
      --follower.waitingFor;
      follower.readyAt = std::max(follower.readyAt, cycle + dependence.delay);
    }
  }

  const MachineFunction& function_;
  std::vector<Node> nodes_;
};

}  // namespace

bool isWorthScheduling(const support::CycleForest& cycles, const Block* block) {
  constexpr unsigned longRun = 12;
  if (cycles.depth(block->index) > 0) return true;
  // Code among calls gains little, and mixing its lines would confuse a debugger's user.
  unsigned size = 0;
  for (const Instruction* at = block->first(); at != nullptr && size < maxWindow; at = at->next(), ++size) {
    if (at->has(Calls)) return false;
  }
  return size >= longRun;
}

bool runSchedule(MachineFunction& function, Context& context) {
  if (!function.target.isInOrder) return false;
  support::CycleForest cycles(graphOf(function));
  Window window(function);
  unsigned reordered = 0;
  for (const Block* block : function.blocks) {
    if (!isWorthScheduling(cycles, block)) continue;
    for (Instruction& instruction : *block) {
      bool isBarrier = instruction.has(Calls | Terminator | SideEffect) || instruction.unwind;
      if ((isBarrier || window.size() == maxWindow) && window.flush(instruction)) ++reordered;
      if (!isBarrier) window.add(instruction);
    }
  }
  context.count("schedule.reordered", reordered);
  return reordered > 0;
}

}  // namespace backend
