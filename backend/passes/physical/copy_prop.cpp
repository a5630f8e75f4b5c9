#include "backend/passes/physical/copy_prop.h"

#include <algorithm>

#include "backend/analysis/control_flow.h"
#include "backend/analysis/effects.h"
#include "backend/analysis/narrow_writes.h"
#include "backend/analysis/physical_liveness.h"
#include "backend/mir/context.h"
#include "backend/mir/target.h"

namespace backend {
namespace {

/// How far above a copy its producer may be.
constexpr unsigned maxBackwardDistance = 32;

/// A copy whose two registers still hold the same bits.
struct AvailableCopy {
  Reg to;
  Reg from;
  uint8_t bytes;
  uint8_t count;

  UnitSet units() const { return UnitSet::of(to, bytes, count) | UnitSet::of(from, bytes, count); }
  bool covers(const Operand& operand) const { return operand.bytes <= bytes && operand.count == count; }
  bool operator==(const AvailableCopy&) const = default;
};
using AvailableCopies = std::vector<AvailableCopy>;

class CopyPropagator {
 public:
  CopyPropagator(MachineFunction& function, Context& context)
      : function_(function), context_(context), narrowWrites_(function) {}

  bool run() {
    std::vector<support::Node> order = support::DepthFirstSearch(graphOf(function_)).reversePostorder;
    // A predecessor that comes later in the order has nothing available yet, which is what a loop's header needs.
    std::vector<AvailableCopies> atEnd(function_.blocks.size());
    for (support::Node node : order) atEnd[node] = walkDown(function_.blocks[node], atEnd);
    if (!hasCopies_) return changed_;

    PhysicalLiveness liveness(function_);
    for (auto node = order.rbegin(); node != order.rend(); ++node) walkUp(function_.blocks[*node], liveness);
    return changed_;
  }

 private:
  bool isOrdinaryCopy(const Instruction& instruction) const {
    return instruction.is(op::Copy) && !instruction.unwind && !instruction[1].isUndefined &&
           !function_.target.registers.reserved.overlaps(instruction[0].units() | instruction[1].units());
  }

  static AvailableCopies availableOnEntry(const Block* block, const std::vector<AvailableCopies>& atEnd) {
    AvailableCopies available = block->predecessors.empty() ? AvailableCopies() : atEnd[block->predecessors[0]->index];
    for (const Block* predecessor : block->predecessors) {
      const AvailableCopies& theirs = atEnd[predecessor->index];
      std::erase_if(available,
                    [&](const AvailableCopy& copy) { return std::ranges::find(theirs, copy) == theirs.end(); });
    }
    return available;
  }

  /// Applies the forward and redundant rules. Returns what is available at the end of the block.
  AvailableCopies walkDown(Block* block, const std::vector<AvailableCopies>& atEnd) {
    AvailableCopies available = availableOnEntry(block, atEnd);
    for (Instruction& instruction : *block) {
      bool isCopy = isOrdinaryCopy(instruction);
      if (!isCopy && available.empty()) continue;
      if (isCopy && eraseIfRedundant(instruction, available)) continue;
      forwardInputs(instruction, available);
      // With its source forwarded, the copy may repeat another.
      if (isCopy && eraseIfRedundant(instruction, available)) continue;
      UnitSet written = writtenUnits(function_, instruction);
      std::erase_if(available, [&](const AvailableCopy& copy) { return copy.units().overlaps(written); });
      hasCopies_ = hasCopies_ || isCopy;
      if (isCopy && !instruction[1].units().overlaps(written)) {
        available.push_back({instruction[0].reg, instruction[1].reg, instruction[0].bytes, instruction[0].count});
      }
    }
    return available;
  }

  bool eraseIfRedundant(Instruction& copy, const AvailableCopies& available) {
    Reg to = copy[0].reg;
    Reg from = copy[1].reg;
    auto joinsThem = [&](const AvailableCopy& known) {
      return known.covers(copy[0]) && std::minmax(known.to, known.from) == std::minmax(to, from);
    };
    if (to != from && std::ranges::none_of(available, joinsThem)) return false;
    if (narrowWrites_.mustStay(copy)) return false;
    erase(copy, "copy-prop.redundant");
    return true;
  }

  /// The units that an instruction may write before it has finished with its inputs.
  static UnitSet writtenEarly(const Instruction& instruction) {
    UnitSet units;
    for (const Operand& operand : instruction.operands) {
      if (operand.isDef && (operand.isEarly || (operand.isFixed && !instruction.has(Calls)))) {
        units |= operand.writtenUnits();
      }
    }
    return units;
  }

  void forwardInputs(Instruction& instruction, const AvailableCopies& available) {
    // A tail call's register must survive the epilogue.
    if (instruction.unwind || instruction.is(op::TailCall)) return;
    for (size_t index = 0; index < instruction.operands.size(); ++index) {
      Operand& operand = instruction[index];
      if (!operand.isUse() || operand.isFixed || operand.isUndefined || instruction.isTied(index)) continue;
      auto copy = std::ranges::find(available, operand.reg, &AvailableCopy::to);
      if (copy == available.end() || !copy->covers(operand)) continue;
      if (writtenEarly(instruction).overlaps(UnitSet::whole(copy->from, copy->count))) continue;
      operand.reg = copy->from;
      record("copy-prop.forward");
    }
  }

  /// Applies the dead and backward rules.
  void walkUp(Block* block, PhysicalLiveness& liveness) {
    UnitSet live = liveness.liveOut(block);
    bool hasErased = false;
    for (Instruction& instruction : block->reversed()) {
      if (isOrdinaryCopy(instruction) && eraseIfUnneeded(instruction, live)) {
        hasErased = true;
      } else {
        live = liveness.stepBack(live, instruction);
      }
    }
    if (hasErased) liveness.recompute(block);
  }

  bool eraseIfUnneeded(Instruction& copy, UnitSet liveAfter) {
    if (copy[0].reg == copy[1].reg && !narrowWrites_.mustStay(copy)) {
      erase(copy, "copy-prop.redundant");
    } else if (!liveAfter.overlaps(copy[0].writtenUnits())) {
      erase(copy, "copy-prop.dead");
    } else if (copy[0].count == 1 && !liveAfter.has(copy[1].reg) && renameSource(copy)) {
      erase(copy, "copy-prop.backward");
    } else {
      return false;
    }
    return true;
  }

  /// Has the copy's source computed straight into its destination, by renaming it from its producer on.
  bool renameSource(const Instruction& copy) {
    Reg to = copy[0].reg;
    Reg from = copy[1].reg;
    std::vector<Operand*> mentions;
    Instruction* at = copy.previous();
    for (unsigned steps = 0; at != nullptr && steps < maxBackwardDistance; at = at->previous(), ++steps) {
      bool isProducer = at->result() == from && at->tiedOperand() < 0;
      if (!collectMentions(*at, isProducer, from, to, mentions)) return false;
      if (!isProducer) continue;
      for (Operand* mention : mentions) mention->reg = to;
      return true;
    }
    return false;
  }

  /// Adds the operands that would have to become `to`, or returns false if the instruction is in the way.
  /// The producer's inputs hold older values: they stay as they are, and may even be `to`.
  bool collectMentions(Instruction& instruction, bool isProducer, Reg from, Reg to,
                       std::vector<Operand*>& mentions) const {
    UnitSet both = UnitSet::whole(from) | UnitSet::whole(to);
    if (instruction.has(Calls) && function_.target.convention.clobbered.overlaps(both)) return false;
    for (Operand& operand : instruction.operands) {
      if (!operand.isReg() || !operand.writtenUnits().overlaps(both)) continue;
      if (isProducer && !operand.isDef && !instruction[0].isEarly) continue;
      if (operand.reg != from || operand.count != 1 || operand.isFixed || instruction.unwind) return false;
      if (operand.isDef && &operand != &instruction[0]) return false;
      mentions.push_back(&operand);
    }
    return true;
  }

  void erase(Instruction& copy, std::string_view statistic) {
    copy.erase();
    record(statistic);
  }

  void record(std::string_view statistic) {
    context_.count(statistic);
    changed_ = true;
  }

  MachineFunction& function_;
  Context& context_;
  NarrowWrites narrowWrites_;
  bool hasCopies_ = false;
  bool changed_ = false;
};

}  // namespace

bool runCopyProp(MachineFunction& function, Context& context) {
  return CopyPropagator(function, context).run();
}

}  // namespace backend
