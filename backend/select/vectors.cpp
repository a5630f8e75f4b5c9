// The part of vector selection that is alike on every target.
#include <fmt/core.h>

#include "backend/mir/permutation.h"
#include "backend/select/selector.h"
#include "support/errors.h"

namespace backend {
namespace {

using ir::Op;

[[noreturn]] void failWithoutVectors() {
  support::internalError("the target claims a vector operation, and does not select it");
}

}  // namespace

Reg Selector::selectVector(const Value& /*value*/) {
  failWithoutVectors();
}
Reg Selector::splat(Shape /*shape*/, Reg /*scalar*/) {
  failWithoutVectors();
}
Reg Selector::extract(ir::Type /*vectorType*/, Reg /*vector*/, unsigned /*lane*/) {
  failWithoutVectors();
}
Reg Selector::insert(Shape /*shape*/, Reg /*vector*/, Reg /*scalar*/, unsigned /*lane*/) {
  failWithoutVectors();
}
Reg Selector::reduce(Op /*combining*/, ir::Type /*type*/, Reg /*vector*/) {
  failWithoutVectors();
}
void Selector::selectLoadInterleaved(const Value& /*load*/) {
  failWithoutVectors();
}
void Selector::selectStoreInterleaved(const Value& /*store*/) {
  failWithoutVectors();
}

/// The mid-end asks the target first, so only hand-written IR fails here.
void Selector::checkSelectable(const Value& value) const {
  if (target.facts.canSelect(value)) return;
  ir::Type type = ir::workingType(value);
  if (!target.facts.canSelect(Op::Load, type)) {
    throw support::UserError(fmt::format("{} has no registers for {}", target.march, toString(type)));
  }
  throw support::UserError(fmt::format("{} cannot do this '{}' on {}", target.march, nameOf(value.op), toString(type)));
}

Reg Selector::selectVectorOperation(const Value& value) {
  ir::Type type = ir::workingType(value);
  Shape shape = shapeOf(type);
  bool movesLanes = value.is(Op::Extract) || value.is(Op::Insert) || value.is(Op::Reverse);
  if (shape.lane < 4 && movesLanes) return selectNarrowLanes(value);

  switch (value.op) {
    case Op::Bitcast: return reg(value.operand(0));
    case Op::Splat:
      return value.operand(0)->isConstant() ? constant(type, value.operand(0)->bits())
                                            : splat(shape, reg(value.operand(0)));
    case Op::Iota: {
      std::string bytes(shape.bytes, '\0');
      for (size_t lane = 0; lane < shape.lanes(); ++lane) bytes[lane * shape.lane] = static_cast<char>(lane);
      return builder.loadConstant(bytes);
    }
    case Op::Extract: return extract(type, reg(value.operand(0)), value.lane());
    case Op::Insert: {
      Reg vector = reg(value.operand(0));
      return insert(shape, vector, reg(value.operand(1)), value.lane());
    }
    case Op::Reverse:
    case Op::Shuffle: {
      auto order = Permutation::from(shape.lanes(), [&](unsigned lane) {
        return value.is(Op::Shuffle) ? value.sourceOfLane(lane) : shape.lanes() - 1 - lane;
      });
      return builder.compute(op::Perm, shape, {reg(value.operand(0)), order.immediate()});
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
  Address slot = scratchSlot(uint64_t{2} * shape.bytes);
  auto lane = [&](int64_t number) { return slot.plus(number * shape.lane); };
  auto loadLane = [&](int64_t number) {
    return builder.compute(shape.lane == 1 ? op::LoadU8 : op::LoadU16, 4, {lane(number)});
  };

  store(slot, shape.bytes, reg(value.operand(0)));
  if (value.is(Op::Extract)) return loadLane(value.lane());
  if (value.is(Op::Insert)) {
    store(lane(value.lane()), shape.lane, reg(value.operand(1)));
    return builder.computeAs(vectorClass, op::Load, {slot});
  }
  // A reversal is built in the second half of the slot.
  for (unsigned number = 0; number < shape.lanes(); ++number) {
    store(lane(2 * shape.lanes() - 1 - number), shape.lane, loadLane(number));
  }
  return builder.computeAs(vectorClass, op::Load, {lane(shape.lanes())});
}

}  // namespace backend
