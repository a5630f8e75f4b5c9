// Prologues and epilogues. The saved registers go in pairs, and the first store moves the stack pointer. In a small
// frame they lie below the slots, so that this one store allocates everything. A frame pointer is in that pair.
#include "backend/aarch64/immediates.h"
#include "backend/aarch64/opcodes.h"
#include "backend/aarch64/target.h"
#include "backend/mir/builder.h"

namespace backend::aarch64 {
namespace {

constexpr int32_t wordBytes = 8;
constexpr int64_t lowTwelveBits = 0xFFF;
constexpr int64_t maxTwoStepOffset = 0xFFFFFF;

/// How far the first store moves the stack pointer.
int32_t saveAreaBytes(const MachineFunction& function) {
  return function.savedRegisters.empty() ? 0 : -function.savedRegisters[0].offset;
}

bool startsPair(const std::vector<SavedRegister>& saved, size_t index) {
  return index + 1 < saved.size() && saved[index].reg.bank() == saved[index + 1].reg.bank();
}

/// The index of the first register of each pair, or of a lone one.
std::vector<size_t> groupStarts(const std::vector<SavedRegister>& saved) {
  std::vector<size_t> starts;
  for (size_t index = 0; index < saved.size(); index += startsPair(saved, index) ? 2 : 1) starts.push_back(index);
  return starts;
}

/// Saves or restores the register, or the pair, at `index`. The first one also moves the stack pointer.
void transfer(Builder& builder, size_t index, bool saves) {
  const std::vector<SavedRegister>& saved = builder.function.savedRegisters;
  int32_t area = saveAreaBytes(builder.function);
  Address address = Address::at(sp, saved[index].offset + area);
  int32_t growth = 0;
  if (index == 0) {
    growth = saves ? area : -area;
    address.update = saves ? Address::Update::Before : Address::Update::After;
    address.offset = -growth;
  }
  Reg first = saved[index].reg;
  Instruction* instruction = nullptr;
  if (startsPair(saved, index)) {
    Reg second = saved[index + 1].reg;
    instruction = saves ? builder.emit(op::StorePair, 8, {address, first, second})
                        : builder.emit(op::LoadPair, 8, {first, second, address});
  } else {
    instruction = saves ? builder.emit(op::Store, 8, {address, first}) : builder.emit(op::Load, 8, {first, address});
  }
  instruction->unwind = {growth, saves ? Unwind::Action::Saves : Unwind::Action::Restores};
}

void moveStackPointer(Builder& builder, Opcode addOrSub, int64_t bytes) {
  auto move = [&](const Input& distance, int64_t moved) {
    builder.emit(addOrSub, 8, {sp, sp, distance})->unwind.stackGrowth =
        static_cast<int32_t>(addOrSub == op::Sub ? moved : -moved);
  };
  if (bytes > maxTwoStepOffset) {
    builder.emit(op::Imm, 8, {scratch, bytes});
    move(scratch, bytes);
    return;
  }
  for (int64_t step : {bytes & ~lowTwelveBits, bytes & lowTwelveBits}) {
    if (step != 0) move(step, step);
  }
}

/// From here on the scratch register may hold a frame address, so the loads that destroy it must say so.
void declareScratchUses(const MachineFunction& function) {
  for (const Block* block : function.blocks) {
    for (Instruction& instruction : *block) {
      Anchor::Kind kind = instruction.anchor().kind;
      bool isFar = kind == Anchor::Kind::Constant || kind == Anchor::Kind::GotEntry;
      if (isFar || instruction.is(op::ThreadInitialExec)) instruction.addFixedDef(scratch, 8);
    }
  }
}

}  // namespace

void ArmTarget::planFrame(MachineFunction& function, const std::vector<Reg>& toSave, FrameLayout& layout) const {
  declareScratchUses(function);
  auto saveBytes = static_cast<int64_t>(alignedUp(wordBytes * toSave.size(), FrameLayout::alignment));
  layout.totalBytes = saveBytes + layout.localBytes;
  bool opensWithPair = toSave.size() >= 2 && toSave[0].bank() == toSave[1].bank();
  // The first store can move the stack pointer only as far as its offset reaches.
  bool isSmall = function.outgoingBytes == 0 && layout.totalBytes < (opensWithPair ? 512 : 256);
  layout.localsOffset = isSmall ? saveBytes : 0;
  auto offset = static_cast<int32_t>(isSmall ? -layout.totalBytes : -saveBytes);
  for (Reg reg : toSave) {
    function.savedRegisters.push_back({reg, offset});
    offset += wordBytes;
  }
}

void ArmTarget::emitPrologue(Builder& builder, const FrameLayout& layout) const {
  for (size_t index : groupStarts(builder.function.savedRegisters)) transfer(builder, index, true);
  if (builder.function.hasFramePointer) {
    builder.copy(registers.framePointer, sp, 8)->unwind.action = Unwind::Action::Links;
  }
  int64_t rest = layout.totalBytes - saveAreaBytes(builder.function);
  moveStackPointer(builder, op::Sub, rest);
  if (rest >= probeInterval) {
    builder.emit(op::Imm, 8, {scratch, rest - wordBytes});
    Instruction* probe = builder.emit(Probe, {}, {probeInterval});
    probe->addFixedUse(scratch, 8);
    probe->addFixedDef(scratch, 8);
  }
}

void ArmTarget::emitEpilogue(Builder& builder, const FrameLayout& layout, bool /*keepFlags*/) const {
  auto rest = static_cast<int32_t>(layout.totalBytes - saveAreaBytes(builder.function));
  if (builder.function.movesStackPointer) {
    builder.copy(sp, registers.framePointer, 8)->unwind = {-rest, Unwind::Action::Links};
  } else {
    moveStackPointer(builder, op::Add, rest);
  }
  std::vector<size_t> starts = groupStarts(builder.function.savedRegisters);
  for (size_t group = starts.size(); group-- > 0;) transfer(builder, starts[group], false);
}

/// What the instruction cannot encode of the offset is added to the base in the scratch register.
void ArmTarget::setFrameAddress(MachineFunction& function, Instruction& instruction, const Address& address) const {
  auto isLegal = [&](const Address& tried) {
    return acceptsAddress(instruction.opcode(), instruction.accessBytes(), tried);
  };
  Address reached = address;
  if (!isLegal(reached)) {
    reached.base = scratch;
    reached.offset = address.offset & lowTwelveBits;
    if (!isLegal(reached)) reached.offset = 0;
    Builder builder(function, instruction);
    int64_t distance = address.offset - reached.offset;
    if (!isArithmeticImmediate(distance)) builder.emit(op::Imm, 8, {scratch, distance});
    builder.emit(op::Add, 8,
                 {scratch, address.base, isArithmeticImmediate(distance) ? Input(distance) : Input(scratch)});
  }
  instruction.setAddress(reached);
}

}  // namespace backend::aarch64
