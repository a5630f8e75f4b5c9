#include "backend/passes/physical/frame.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "backend/analysis/effects.h"
#include "backend/analysis/physical_liveness.h"
#include "backend/mir/builder.h"
#include "backend/mir/debug_values.h"
#include "backend/mir/target.h"
#include "support/errors.h"

namespace backend {
namespace {

/// Leaves room for the saved registers within a 32-bit offset.
constexpr uint64_t maxLocalBytes = (uint64_t{1} << 31) - (1 << 20);

class FrameBuilder {
 public:
  explicit FrameBuilder(MachineFunction& function)
      : function_(function), target_(function.target), offsets_(function.slots.size()) {}

  void run() {
    survey();
    placeSlots();
    function_.savedRegisters.clear();
    target_.planFrame(function_, registersToSave(), layout_);
    if (function_.debug) noteOffsets(*function_.debug);
    for (Instruction* instruction : slotUsers_) replaceSlot(*instruction);
    addPrologueAndEpilogues();
  }

 private:
  void survey() {
    for (const Block* block : function_.blocks) {
      for (Instruction& instruction : *block) {
        if (instruction.has(Calls)) layout_.hasCalls = true;
        if (instruction.anchor().isSlot()) slotUsers_.push_back(&instruction);
        for (const Operand& operand : instruction.operands) {
          if (operand.isDef) written_ |= operand.writtenUnits();
        }
      }
    }
  }

  std::vector<Reg> registersToSave() const {
    std::vector<Reg> toSave;
    Reg framePointer = function_.hasFramePointer ? target_.registers.framePointer : Reg();
    Reg link = target_.convention.linkRegister;
    if (framePointer) toSave.push_back(framePointer);
    if (link && (layout_.hasCalls || framePointer || written_.has(link))) toSave.push_back(link);
    std::ranges::copy_if(target_.convention.calleeSaved, std::back_inserter(toSave),
                         [&](Reg reg) { return written_.has(reg) && reg != framePointer; });
    return toSave;
  }

  /// Small slots go nearest to the register that reaches them.
  int64_t heightOf(const Slot& slot) const {
    if (slot.kind == Slot::Kind::Guard) return INT64_MAX;
    auto size = static_cast<int64_t>(slot.size);
    return function_.movesStackPointer ? -size : size;
  }

  void placeSlots() {
    std::vector<std::pair<int64_t, SlotId>> used;
    for (const Instruction* user : slotUsers_) {
      const Slot& slot = function_.slots[user->anchor().id];
      if (slot.kind != Slot::Kind::Incoming) {
        used.emplace_back(heightOf(slot), user->anchor().id);
      }
    }
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());

    uint64_t end = function_.outgoingBytes;
    for (auto [height, id] : used) {
      const Slot& slot = function_.slots[id];
      uint32_t given = std::min<uint32_t>(slot.alignment, FrameLayout::alignment);
      end = alignedUp(end, given);
      offsets_[id] = static_cast<int64_t>(end);
      end += std::clamp<uint64_t>(slot.size, 1, maxLocalBytes + 1) + (slot.alignment - given);
    }
    if (end > maxLocalBytes) failTooLarge();
    layout_.localBytes = static_cast<int64_t>(alignedUp(end, FrameLayout::alignment));
  }

  [[noreturn]] void failTooLarge() const {
    throw support::UserError(fmt::format(
        "the local variables of '{}' need 2 GiB of stack or more; make the large ones global", function_.name()));
  }

  int64_t frameBytes() const { return layout_.totalBytes + target_.convention.returnAddressBytes(); }

  // These two count from the stack pointer's value before the call.
  int64_t offsetOf(SlotId id) const {
    const Slot& slot = function_.slots[id];
    return slot.kind == Slot::Kind::Incoming ? slot.offset : layout_.localsOffset + offsets_[id] - frameBytes();
  }
  int64_t baseOffset() const { return function_.movesStackPointer ? framePointerOffset(function_) : -frameBytes(); }

  void noteOffsets(DebugValues& debug) const {
    debug.baseOffset = baseOffset();
    for (const Instruction* user : slotUsers_) debug.slotOffsets[user->anchor().id] = offsetOf(user->anchor().id);
  }

  void replaceSlot(Instruction& instruction) {
    Address address = instruction.address();
    address.offset += offsetOf(address.anchor.id) - baseOffset();
    if (!fitsInt32(address.offset)) failTooLarge();
    address.anchor = {};
    address.base = slotBaseOf(function_);
    target_.setFrameAddress(function_, instruction, address);
  }

  void addPrologueAndEpilogues() {
    bool isPlaced = std::ranges::any_of(function_.blocks, &Block::savesFrame);
    std::optional<PhysicalLiveness> liveness;
    if (isPlaced) liveness.emplace(function_);
    for (Block* block : function_.blocks) {
      Instruction& terminator = *block->terminator();
      if (isPlaced ? block->savesFrame : block == function_.entry()) {
        if (liveness && liveness->liveIn(block).overlaps(target_.prologueScratch)) {
          throw support::UserError(
              fmt::format("a prologue in b{} of '{}' would destroy a live register", block->index, function_.name()));
        }
        Builder builder(function_, block, block->first());
        target_.emitPrologue(builder, layout_);
      }
      if (isPlaced ? block->restoresFrame : terminator.is(op::Return) || terminator.is(op::TailCall)) {
        Builder builder(function_, terminator);
        target_.emitEpilogue(builder, layout_, liveness && liveness->isLiveBefore(terminator, UnitSet::flags()));
      }
      block->savesFrame = block->restoresFrame = false;
    }
  }

  MachineFunction& function_;
  const Target& target_;
  FrameLayout layout_;
  UnitSet written_;
  std::vector<Instruction*> slotUsers_;
  std::vector<int64_t> offsets_;
};

}  // namespace

bool runFrame(MachineFunction& function, Context& /*context*/) {
  FrameBuilder(function).run();
  return true;
}

}  // namespace backend
