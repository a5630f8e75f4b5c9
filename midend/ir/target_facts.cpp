#include "midend/ir/target_facts.h"

#include "midend/ir/value.h"

namespace ir {
namespace {

constexpr unsigned smallestVectorBytes = 16;

/// These work on every vector that fits a register.
bool onlyMovesLanes(Op op) {
  switch (op) {
    case Op::Const:
    case Op::Phi:
    case Op::Select:
    case Op::Bitcast:
    case Op::Load:
    case Op::Store:
    case Op::Result:
    case Op::Splat:
    case Op::Iota:
    case Op::Extract:
    case Op::Insert:
    case Op::Unpack:
    case Op::UnpackUnsigned:
    case Op::Pack:
    case Op::Shuffle:
    case Op::AnyLane:
    case Op::Reverse: return true;
    default: return false;
  }
}

}  // namespace

Type workingType(const Value& instruction) {
  if (instruction.is(Op::Store) || instruction.is(Op::StoreInterleaved)) return instruction.operand(1)->type;
  bool changesType = instruction.is(Op::Extract) || instruction.is(Op::Reduce) || instruction.is(Op::AnyLane) ||
                     isCompare(instruction.op) || isConversion(instruction.op);
  return changesType ? instruction.operand(0)->type : instruction.type;
}

bool TargetFacts::canSelect(Op op, Type type) const {
  if (!type.isVector()) return true;
  bool hasRegister = (type.bytes() == smallestVectorBytes && vectorBytes != 0) || type.bytes() == vectorBytes;
  if (!hasRegister || type.bits() == 1 || type.bits() > 64) return false;
  return onlyMovesLanes(op) || supportsVector(op, type);
}

bool TargetFacts::canSelect(const Value& instruction) const {
  Type type = workingType(instruction);
  if (!type.isVector()) return !instruction.type.isVector();
  if (isConversion(instruction.op) && instruction.type.bits() != type.bits()) return false;
  if (isShift(instruction.op) && !instruction.operand(1)->isConstant() && !shiftsLanesApart(type)) return false;
  if (instruction.is(Op::Reduce) && type.bits() < 32) return false;
  return canSelect(instruction.is(Op::Reduce) ? instruction.reduction : instruction.op, type);
}

}  // namespace ir
