// Selects what concerns the frame: slots, allocation at run time, and the stack protector.
#include <algorithm>
#include <bit>

#include "backend/mir/module.h"
#include "backend/select/prepare.h"
#include "backend/select/selector.h"
#include "backend/select/slot_sharing.h"
#include "midend/ir/module.h"

namespace backend {
namespace {

using ir::Op;

/// -fstack-protector guards a function with a buffer of this size. The IR cannot tell one from a struct.
constexpr int64_t minGuardedBytes = 8;

/// A slot that a vector fits in is aligned for one.
uint32_t alignmentOf(const ir::Value& slot) {
  return std::max<uint32_t>(slot.alignment, slot.slotBytes() >= FrameLayout::alignment ? FrameLayout::alignment : 1);
}

}  // namespace

/// Memory that is allocated at run time lies above the outgoing arguments, so their size has to be known first.
void Selector::planStack() {
  function.hasFramePointer = source_.options->keepsFramePointer;
  std::vector<const Value*> calls;
  for (const ir::Block* block : source_.blocks()) {
    for (const Value* value : block->instructions()) {
      if (value->is(Op::FrameAddress) || value->is(Op::ReturnAddress)) function.hasFramePointer = true;
      if (value->is(Op::StackAllocate) || value->is(Op::StackRestore)) function.movesStackPointer = true;
      if (value->is(Op::Call)) calls.push_back(value);
      // This becomes a call of the library, with its argument on the stack.
      if (value->is(Op::FpExt) && value->operand(0)->type == ir::f80) function.outgoingBytes = ir::f80.bytes();
    }
  }
  auto isOverAligned = [](const ir::Parameter& parameter) { return parameter.alignment > FrameLayout::alignment; };
  for (const Value* call : calls) {
    if (call->returnsTwice()) function.isReentered = true;
    if (std::ranges::any_of(call->signature->parameters, isOverAligned)) function.movesStackPointer = true;
  }
  createSlots();
  if (!function.movesStackPointer) return;
  function.hasFramePointer = true;
  for (const Value* call : calls) {
    ArgumentPlan plan = planArguments(inParts(*call->signature));
    if (plan.alignment > FrameLayout::alignment) continue;
    function.outgoingBytes =
        std::max<uint32_t>(function.outgoingBytes, alignedUp(plan.stackBytes, FrameLayout::alignment));
  }
}

void Selector::createSlots() {
  slots_.resize(source_.valueCount());
  std::vector<uint32_t> leaders = groupSlots(source_);
  for (size_t index = 0; index < leaders.size(); ++index) {
    const Value& slot = *source_.slots()[index];
    if (leaders[index] == index) {
      slots_[slot.id] = function.newSlot({Slot::Kind::Local, static_cast<uint64_t>(slot.slotBytes())});
    }
  }
  for (size_t index = 0; index < leaders.size(); ++index) {
    const Value& slot = *source_.slots()[index];
    slots_[slot.id] = slots_[source_.slots()[leaders[index]]->id];
    uint32_t& alignment = function.slots[slots_[slot.id]].alignment;
    alignment = std::max(alignment, alignmentOf(slot));
  }
}

Address Selector::scratchSlot(uint64_t bytes) {
  auto alignment = static_cast<uint32_t>(std::min<uint64_t>(std::bit_ceil(bytes), FrameLayout::alignment));
  return Address::at(Anchor::slot(function.newSlot({Slot::Kind::Local, bytes, alignment})));
}

Address Selector::slotAddress(const Value& slot) {
  Address address = Address::at(Anchor::slot(slots_[slot.id]));
  int64_t alignment = function.slots[slots_[slot.id]].alignment;
  if (alignment <= FrameLayout::alignment) return address;
  return Address::at(binary(op::And, 8, addressInRegister(address.plus(alignment - 1)), -alignment));
}

Reg Selector::roundedUp(Reg address, uint32_t alignment) {
  return binary(op::And, 8, binary(op::Add, 8, address, alignment - 1), -int64_t{alignment});
}

Reg Selector::getStack() {
  Reg address = function.newRegister(classOf(ir::ptr));
  builder.emit(op::GetStack, {}, {address})->addFixedUse(target.registers.stackPointer, 8);
  return address;
}

void Selector::setStack(Reg address) {
  builder.emit(op::SetStack, {}, {address})->addFixedDef(target.registers.stackPointer, 8);
}

void Selector::growStack(Reg bytes) {
  Instruction* grow = builder.emit(op::GrowStack, 8, {bytes, target.probeInterval});
  grow->addFixedUse(target.registers.stackPointer, 8);
  for (Reg written : {target.registers.stackPointer, target.probeScratch}) grow->addFixedDef(written, 8);
}

Reg Selector::selectStackAllocate(const Value& value) {
  int64_t padding = std::max<int64_t>(value.alignment - FrameLayout::alignment, 0);
  Reg bytes = reg(value.operand(0));
  growStack(roundedUp(padding == 0 ? bytes : binary(op::Add, 8, bytes, padding), FrameLayout::alignment));
  Reg room = addressInRegister(Address::at(getStack(), function.outgoingBytes));
  return padding == 0 ? room : roundedUp(room, value.alignment);
}

bool Selector::needsStackGuard() const {
  ir::StackProtector level = source_.options->stackProtector;
  if (level == ir::StackProtector::None || level == ir::StackProtector::All) return level == ir::StackProtector::All;
  auto isAtRisk = [&](const Value* slot) {
    return slot->isUsed() && (level == ir::StackProtector::Strong || slot->slotBytes() >= minGuardedBytes);
  };
  return function.movesStackPointer || std::ranges::any_of(source_.slots(), isAtRisk);
}

Reg Selector::loadStackGuard() {
  SymbolId guard = function.module.idOf(*function.module.declarations->find(stackGuardName));
  Address address = Address::at(builder.computeAs(classOf(ir::ptr), op::Load, {Address::at(Anchor::gotEntry(guard))}));
  address.facts.isVolatile = true;
  return builder.computeAs(classOf(ir::ptr), op::Load, {address});
}

void Selector::placeStackGuard() {
  guardSlot_ = function.newSlot({Slot::Kind::Guard, 8, 8});
  Address address = Address::at(Anchor::slot(*guardSlot_));
  address.facts.isVolatile = true;
  store(address, 8, loadStackGuard());
}

void Selector::checkStackGuard() {
  Address address = Address::at(Anchor::slot(*guardSlot_));
  address.facts.isVolatile = true;
  Reg kept = builder.computeAs(classOf(ir::ptr), op::Load, {address});
  compare(8, kept, loadStackGuard());
  Block* smashed = function.newBlock();
  Block* intact = function.newBlock();
  branchIf(Condition::Ne, smashed, intact)->takenPercent = 1;
  continueIn(smashed);
  callLibrary("__stack_chk_fail", {});
  builder.emit(op::Unreachable, {}, {});
  continueIn(intact);
}

}  // namespace backend
