// Prologues and epilogues. From high addresses to low, a frame holds the return address, the pushed callee-saved
// registers, padding, the slots and the outgoing arguments. A frame pointer is the first to be pushed.
#include "backend/mir/builder.h"
#include "backend/x86_64/opcodes.h"
#include "backend/x86_64/target.h"

namespace backend::x86_64 {
namespace {

constexpr int32_t wordBytes = 8;

int32_t bytesBelowPushes(const MachineFunction& function, const FrameLayout& layout) {
  return static_cast<int32_t>(layout.totalBytes - wordBytes * static_cast<int64_t>(function.savedRegisters.size()));
}

}  // namespace

void X86Target::planFrame(MachineFunction& function, const std::vector<Reg>& toSave, FrameLayout& layout) const {
  int32_t depth = wordBytes;
  for (Reg reg : toSave) {
    depth += wordBytes;
    function.savedRegisters.push_back({reg, -depth});
  }
  bool needsAlignment = layout.hasCalls || layout.localBytes > 0 || function.movesStackPointer;
  int64_t padding = needsAlignment ? depth % FrameLayout::alignment : 0;
  layout.totalBytes = depth - wordBytes + padding + layout.localBytes;
}

void X86Target::emitPrologue(Builder& builder, const FrameLayout& layout) const {
  for (const SavedRegister& saved : builder.function.savedRegisters) {
    builder.emit(Push, 8, {saved.reg})->unwind = {wordBytes, Unwind::Action::Saves};
    if (saved.reg == rbp && builder.function.hasFramePointer) {
      builder.copy(rbp, rsp, 8)->unwind.action = Unwind::Action::Links;
    }
  }
  int32_t rest = bytesBelowPushes(builder.function, layout);
  if (rest > 0) builder.emit(op::Sub, 8, {rsp, rsp, rest})->unwind.stackGrowth = rest;
  if (rest >= probeInterval) builder.emit(Probe, {}, {rest, probeInterval})->addFixedDef(r11, 8);
}

void X86Target::emitEpilogue(Builder& builder, const FrameLayout& layout, bool keepFlags) const {
  const std::vector<SavedRegister>& saved = builder.function.savedRegisters;
  int32_t rest = bytesBelowPushes(builder.function, layout);
  if (builder.function.movesStackPointer) {
    Address lastPush = Address::at(rbp, saved.back().offset - saved.front().offset);
    Instruction* release = builder.emit(op::Lea, 8, {rsp, lastPush});
    release->unwind = {-rest, Unwind::Action::Links};
  } else if (rest > 0) {
    Instruction* release = keepFlags ? builder.emit(op::Lea, 8, {rsp, Address::at(rsp, rest)})
                                     : builder.emit(op::Add, 8, {rsp, rsp, rest});
    release->unwind.stackGrowth = -rest;
  }
  for (size_t index = saved.size(); index-- > 0;) {
    builder.emit(Pop, 8, {saved[index].reg})->unwind = {-wordBytes, Unwind::Action::Restores};
  }
}

}  // namespace backend::x86_64
