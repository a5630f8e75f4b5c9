// Prologues and epilogues. From high addresses to low, a frame holds a variadic function's argument registers, the
// saved registers, the slots and the outgoing arguments. A frame pointer points between the first two.
#include <algorithm>

#include "backend/analysis/effects.h"
#include "backend/mir/builder.h"
#include "backend/riscv64/opcodes.h"
#include "backend/riscv64/target.h"

namespace backend::riscv64 {
namespace {

constexpr int32_t wordBytes = 8;

/// How far the stack pointer moves before the registers are saved: all the way, if one instruction can do that.
int32_t firstStep(const FrameLayout& layout) {
  return static_cast<int32_t>(isShort(layout.totalBytes) ? layout.totalBytes : layout.totalBytes - layout.localBytes);
}

void moveStackPointer(Builder& builder, int64_t growth) {
  if (growth == 0) return;
  if (!isShort(-growth)) builder.emit(op::Imm, 8, {t6, -growth});
  builder.emit(op::Add, 8, {sp, sp, isShort(-growth) ? Input(-growth) : Input(t6)})->unwind.stackGrowth =
      static_cast<int32_t>(growth);
}

}  // namespace

void RiscvTarget::planFrame(MachineFunction& function, const std::vector<Reg>& toSave, FrameLayout& layout) const {
  int64_t variadicBytes = 0;
  for (const Slot& slot : function.slots) variadicBytes = std::max(variadicBytes, -slot.offset);
  auto offset = -static_cast<int32_t>(alignedUp(variadicBytes, FrameLayout::alignment));
  for (Reg reg : toSave) {
    offset -= wordBytes;
    function.savedRegisters.push_back({reg, offset});
  }
  if (function.hasFramePointer) std::swap(function.savedRegisters[0].offset, function.savedRegisters[1].offset);
  layout.totalBytes = static_cast<int64_t>(alignedUp(-offset, FrameLayout::alignment)) + layout.localBytes;
}

void RiscvTarget::emitPrologue(Builder& builder, const FrameLayout& layout) const {
  int32_t step = firstStep(layout);
  moveStackPointer(builder, step);
  for (const SavedRegister& saved : builder.function.savedRegisters) {
    builder.emit(op::Store, 8, {Address::at(sp, step + saved.offset), saved.reg})->unwind.action =
        Unwind::Action::Saves;
  }
  if (builder.function.hasFramePointer) {
    builder.emit(op::Add, 8, {s0, sp, step + framePointerOffset(builder.function)})->unwind.action =
        Unwind::Action::Links;
  }
  int64_t rest = layout.totalBytes - step;
  moveStackPointer(builder, rest);
  if (rest >= probeInterval) {
    builder.emit(op::Imm, 8, {t6, rest - wordBytes});
    Instruction* probe = builder.emit(Probe, {}, {probeInterval});
    probe->addFixedUse(t6, 8);
    for (Reg scratch : {t5, t6}) probe->addFixedDef(scratch, 8);
  }
}

void RiscvTarget::emitEpilogue(Builder& builder, const FrameLayout& layout, bool /*keepFlags*/) const {
  int32_t step = firstStep(layout);
  auto rest = static_cast<int32_t>(layout.totalBytes - step);
  if (builder.function.movesStackPointer) {
    builder.emit(op::Add, 8, {sp, s0, -step - framePointerOffset(builder.function)})->unwind = {-rest,
                                                                                                Unwind::Action::Links};
  } else {
    moveStackPointer(builder, -rest);
  }
  for (const SavedRegister& saved : builder.function.savedRegisters) {
    builder.emit(op::Load, 8, {saved.reg, Address::at(sp, step + saved.offset)})->unwind.action =
        Unwind::Action::Restores;
  }
  moveStackPointer(builder, -step);
}

/// What the instruction cannot encode of the offset is added to the base in a scratch register.
void RiscvTarget::setFrameAddress(MachineFunction& function, Instruction& instruction, const Address& address) const {
  Address reached = address;
  if (!isShort(address.offset)) {
    reached.base = t6;
    reached.offset = shortPartOf(address.offset);
    Builder builder(function, instruction);
    builder.emit(op::Imm, 8, {t6, address.offset - reached.offset});
    builder.emit(op::Add, 8, {t6, t6, address.base});
  }
  instruction.setAddress(reached);
}

}  // namespace backend::riscv64
