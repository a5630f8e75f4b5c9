// The part of vector selection that is alike on every target.
#include <fmt/core.h>

#include "backend/mir/permutation.h"
#include "backend/select/selector.h"
#include "support/errors.h"

namespace backend {
namespace {

using ir::Op;

constexpr unsigned smallestVectorBytes = 16;

/// The type of the vectors that an operation works on, which is not always that of its result.
ir::Type workingType(const ir::Value& value) {
  if (value.is(Op::StoreInterleaved)) return value.operand(1)->type;
  bool changesType = value.is(Op::Extract) || value.is(Op::Reduce) || isCompare(value.op) || isConversion(value.op);
  return changesType ? value.operand(0)->type : value.type;
}

}  // namespace

void Selector::checkVectorType(ir::Type type) const {
  if (!type.isVector()) return;
  bool hasRegister = type.bytes() == smallestVectorBytes || type.bytes() == target.facts.vectorBytes;
  if (!hasRegister || type.bits() == 1) {
    throw support::UserError(fmt::format("{} has no registers for {}", target.march, toString(type)));
  }
}

std::vector<const ir::Value*> Selector::resultsOf(const Value& load) {
  std::vector<const Value*> results(load.number);
  results[0] = &load;
  for (const Value* next = load.next; next->is(Op::Result); next = next->next) {
    results[next->number] = next->isUsed() ? next : nullptr;
  }
  return results;
}

/// The vectoriser asks the target first, so only hand-written IR fails here.
void Selector::checkVectorOperation(const Value& value, ir::Type type) const {
  checkVectorType(type);
  bool isAlwaysThere =
      value.is(Op::Select) || value.is(Op::Bitcast) || (value.op >= Op::Splat && value.op <= Op::Reverse);
  bool exists = isAlwaysThere || target.facts.supportsVector(value.is(Op::Reduce) ? value.reduction : value.op, type);
  bool changesWidth = isConversion(value.op) && value.type.bits() != type.bits();
  bool shiftsByLane = isShift(value.op) && !value.operand(1)->isConstant();
  if (exists && !changesWidth && (!shiftsByLane || target.facts.hasLaneShifts)) return;
  throw support::UserError(fmt::format("{} cannot do this '{}' on {}", target.march, nameOf(value.op), toString(type)));
}

Reg Selector::selectVectorOperation(const Value& value) {
  ir::Type type = workingType(value);
  checkVectorOperation(value, type);
  Shape shape = shapeOf(type);
  if (shape.lane < 4 && value.op >= Op::Extract && value.op <= Op::Reverse) return selectNarrowLanes(value);

  switch (value.op) {
    case Op::Bitcast: return reg(value.operand(0));
    case Op::Splat:
      return value.operand(0)->isConstant() ? constant(type, value.operand(0)->number)
                                            : splat(shape, reg(value.operand(0)));
    case Op::Iota: {
      std::string bytes(shape.bytes, '\0');
      for (size_t lane = 0; lane < shape.lanes(); ++lane) bytes[lane * shape.lane] = static_cast<char>(lane);
      return builder.loadConstant(bytes);
    }
    case Op::Extract: return extract(type, reg(value.operand(0)), value.number);
    case Op::Insert: {
      Reg vector = reg(value.operand(0));
      return insert(shape, vector, reg(value.operand(1)), value.number);
    }
    case Op::Reverse: {
      auto reversal = Permutation::from(shape.lanes(), [&](unsigned lane) { return shape.lanes() - 1 - lane; });
      return builder.compute(op::Perm, shape, {reg(value.operand(0)), reversal.immediate()});
    }
    case Op::Reduce:
      return reduce(value.reduction, type, builder.compute(op::AnyOrder, shape, {reg(value.operand(0))}));
    case Op::LoadInterleaved: selectLoadInterleaved(value); return {};
    case Op::StoreInterleaved: selectStoreInterleaved(value); return {};
    default: return selectVector(value);
  }
}

/// Lanes of 8 and 16 bits are moved about in a stack slot.
Reg Selector::selectNarrowLanes(const Value& value) {
  RegClass vectorClass = classOf(value.operand(0)->type);
  Shape shape = shapeOf(value.operand(0)->type);
  Address slot =
      Address::at(Anchor::slot(function.newSlot({Slot::Kind::Local, 2U * shape.bytes, FrameLayout::alignment})));
  auto lane = [&](int64_t number) { return slot.plus(number * shape.lane); };
  auto loadLane = [&](int64_t number) {
    return builder.compute(shape.lane == 1 ? op::LoadU8 : op::LoadU16, 4, {lane(number)});
  };

  store(slot, shape.bytes, reg(value.operand(0)));
  if (value.is(Op::Extract)) return loadLane(value.number);
  if (value.is(Op::Insert)) {
    store(lane(value.number), shape.lane, reg(value.operand(1)));
    return builder.computeAs(vectorClass, op::Load, {slot});
  }
  // A reversal is built in the second half of the slot.
  for (unsigned number = 0; number < shape.lanes(); ++number) {
    store(lane(2 * shape.lanes() - 1 - number), shape.lane, loadLane(number));
  }
  return builder.computeAs(vectorClass, op::Load, {lane(shape.lanes())});
}

}  // namespace backend
