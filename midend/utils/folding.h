#pragma once

#include "midend/ir/function.h"

namespace midend {

/// The constant that an arithmetic, conversion or comparison instruction gives for these constant operands, or null.
/// `right` is null if it has one operand. A NaN is left to the machine, since the targets differ in its sign,
/// and so is a long double.
ir::Value* foldConstants(const ir::Value* instruction, const ir::Value* left, const ir::Value* right);
/// With the instruction's own operands; null for any other kind of instruction, or if one is not a constant.
ir::Value* foldConstants(const ir::Value* instruction);

inline bool isFoldable(ir::Op op) {
  return isBinary(op) || isUnary(op) || isConversion(op) || isCompare(op);
}

/// Where a branch or switch goes when its operand is this constant.
ir::Block* takenSuccessor(const ir::Value* terminator, const ir::Value* constant);

}  // namespace midend
