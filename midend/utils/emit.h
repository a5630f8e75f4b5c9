#pragma once

#include "midend/analysis/linear.h"
#include "midend/ir/builder.h"

/// Building arithmetic, with the folding that keeps the results small.
namespace midend {

/// Folds constants, and operations that leave the left operand as it is.
ir::Value* emitBinary(ir::Builder& builder, ir::Op op, ir::Value* left, ir::Value* right);
ir::Value* emitBinaryWith(ir::Builder& builder, ir::Op op, ir::Value* left, int64_t right);
/// Truncates or extends an integer; folds constants.
ir::Value* emitResize(ir::Builder& builder, ir::Value* value, ir::Type to, bool isSigned);
/// An i16, i32 or i64 with its bytes in the opposite order.
ir::Value* emitByteSwap(ir::Builder& builder, ir::Value* value);
ir::Value* emitNot(ir::Builder& builder, ir::Value* condition);

/// `sum + value * factor`, where a null sum is zero.
ir::Value* emitScaledAdd(ir::Builder& builder, ir::Value* sum, ir::Value* value, int64_t factor);
/// Computes the sum. Terms that are narrower than it are sign-extended.
ir::Value* emitLinear(ir::Builder& builder, const Linear& sum);

/// The value that an associative operation leaves its other operand unchanged with.
int64_t identityOf(ir::Op op, ir::Type type);

}  // namespace midend
