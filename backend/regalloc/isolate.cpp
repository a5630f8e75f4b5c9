#include "backend/regalloc/isolate.h"

#include <algorithm>

#include "backend/regalloc/spill_code.h"
#include "backend/utils/rewrite.h"

namespace backend {
namespace {

/// With more uses than this, all the longer gaps are cut at once rather than only the longest.
constexpr size_t fewUses = 8;

using Uses = std::span<Occurrence* const>;

/// A last read frees the register for the instruction's own result.
Segment spanOf(Uses uses) {
  return {uses.front()->position(), uses.back()->position() + (uses.back()->writes ? positionStep : writeOffset)};
}

class Isolator {
 public:
  Isolator(Allocation& allocation, Interval& interval)
      : allocation_(allocation), ranges_(allocation.ranges), interval_(interval) {}

  std::vector<Interval*> run() {
    allocation_.retire(interval_);
    Uses uses = interval_.occurrences;
    if (uses.empty()) return {};
    Segment used = spanOf(uses);
    bool isTight = ranges_.blockAt(used.start) == ranges_.blockAt(used.end - 1) &&
                   interval_.segments.front().start >= used.start && interval_.segments.back().end <= used.end;
    if (isTight) {
      cutAtGaps(uses);
    } else {
      isolateBlocks(isolateLoops());
    }
    return std::move(pieces_);
  }

 private:
  support::CycleId cycleOf(const Occurrence* use) const {
    return allocation_.flow.cycles.innermost(use->instruction->block()->index);
  }

  /// Inner loops first; a loop's piece leaves out the pieces of the loops inside it. Returns the remaining uses.
  std::vector<Occurrence*> isolateLoops() {
    std::vector<support::CycleId> cycles;
    for (const Occurrence* use : interval_.occurrences) {
      if (cycleOf(use) != support::noCycle) cycles.push_back(cycleOf(use));
    }
    std::ranges::sort(cycles);
    cycles.erase(std::unique(cycles.begin(), cycles.end()), cycles.end());
    for (support::CycleId cycle : cycles) {
      if (!allocation_.spend(allocation_.flow.cycles[cycle].nodes.size())) break;
      Interval* piece = allocation_.pieceOf(interval_, blocksOf(cycle, cycles));
      if (piece->size < interval_.size) {
        pieces_.push_back(piece);
        allocation_.context.count("regalloc.split-loop");
      } else {
        allocation_.retire(*piece);
      }
    }
    std::vector<Occurrence*> remaining;
    std::ranges::copy_if(interval_.occurrences, std::back_inserter(remaining),
                         [](const Occurrence* use) { return use->owner == nullptr; });
    return remaining;
  }

  std::vector<Segment> blocksOf(support::CycleId cycle, const std::vector<support::CycleId>& isolated) const {
    const support::CycleForest& forest = allocation_.flow.cycles;
    std::vector<support::Node> nodes = forest[cycle].nodes;
    std::ranges::sort(nodes);
    std::vector<Segment> region;
    for (support::Node node : nodes) {
      support::CycleId owner = forest.innermost(node);
      while (!std::ranges::binary_search(isolated, owner)) owner = forest[owner].parent;
      const Block* block = allocation_.function.blocks[node];
      if (owner == cycle) appendSegment(region, {ranges_.startOf(block), ranges_.endOf(block)});
    }
    return region;
  }

  /// Makes a piece of each run of uses. `separates` says whether a run ends between two neighbours.
  template <typename Predicate>
  void isolateRuns(Uses uses, Predicate separates) {
    size_t first = 0;
    for (size_t next = 1; next <= uses.size(); ++next) {
      if (next < uses.size() && !separates(*uses[next - 1], *uses[next])) continue;
      Uses run = uses.subspan(first, next - first);
      first = next;
      if (run.size() == 1 && doWithoutRegister(*run[0])) continue;
      Segment span = spanOf(run);
      pieces_.push_back(allocation_.pieceOf(interval_, Segments(&span, 1)));
    }
  }

  void isolateBlocks(Uses uses) {
    isolateRuns(uses, [](const Occurrence& a, const Occurrence& b) {
      return a.instruction->block() != b.instruction->block();
    });
  }

  void cutAtGaps(Uses uses) {
    allocation_.context.count("regalloc.split-local");
    if (interval_.crossesCall) {
      isolateRuns(uses, [&](const Occurrence& a, const Occurrence& b) {
        return !allocation_.callsIn({a.position(), b.position()}).empty();
      });
      return;
    }
    Position longest = 0;
    for (size_t index = 1; index < uses.size(); ++index) {
      longest = std::max(longest, uses[index]->position() - uses[index - 1]->position());
    }
    Position threshold =
        uses.size() <= fewUses ? longest : (uses.back()->position() - uses.front()->position()) / (uses.size() - 1);
    isolateRuns(uses,
                [&](const Occurrence& a, const Occurrence& b) { return b.position() - a.position() >= threshold; });
  }

  /// The definition of a constant is simply dropped, and other instructions may take a memory operand.
  bool doWithoutRegister(const Occurrence& use) {
    const Instruction* constant = allocation_[interval_.reg].constant;
    if (use.instruction == constant) return true;
    Instruction& instruction = *use.instruction;
    auto operand = std::ranges::find(instruction.operands, interval_.reg, &Operand::reg);
    auto index = static_cast<unsigned>(operand - instruction.operands.begin());
    RegClass regClass = allocation_.classOf(interval_);
    if (regClass.count > 1 || operand->isUndefined ||
        std::ranges::count(instruction.operands, interval_.reg, &Operand::reg) > 1) {
      return false;
    }

    MachineFunction& function = allocation_.function;
    if (constant != nullptr && !constant->is(op::Load)) return false;
    Address home =
        constant != nullptr ? constant->address() : spillAddress(function, allocation_.slotOf(interval_.reg));
    // A 32-bit load may fill a 64-bit register, whose upper half is then not in memory.
    unsigned readableBytes = constant != nullptr ? constant->accessBytes() : regClass.bytes;
    if (instruction.is(op::Copy) && operand->bytes <= readableBytes) {
      instruction.setInfo(function.target.opcodes[index == 0 ? op::Store : op::Load]);
      instruction.setAddress(index, home);
    } else if (!foldMemory(function, instruction, index, home, readableBytes)) {
      return false;
    }
    allocation_.context.count("regalloc.fold");
    return true;
  }

  Allocation& allocation_;
  const LiveRanges& ranges_;
  Interval& interval_;
  std::vector<Interval*> pieces_;
};

}  // namespace

std::vector<Interval*> isolateUses(Allocation& allocation, Interval& interval) {
  return Isolator(allocation, interval).run();
}

}  // namespace backend
