#pragma once

#include "midend/ir/builder.h"

/// The rules of `simplify`. Each takes an instruction and a builder that stands before it, and returns its replacement,
/// or the instruction itself if it was changed in place, or null if no rule applies.
namespace midend {

ir::Value* simplifyBinary(ir::Value* instruction, ir::Builder& builder);
ir::Value* simplifyUnary(ir::Value* instruction, ir::Builder& builder);
ir::Value* simplifyConversion(ir::Value* instruction, ir::Builder& builder);
ir::Value* simplifyCompare(ir::Value* instruction, ir::Builder& builder);
ir::Value* simplifySelect(ir::Value* instruction, ir::Builder& builder);
ir::Value* simplifyPhi(ir::Value* instruction, ir::Builder& builder);
ir::Value* simplifyAddress(ir::Value* instruction, ir::Builder& builder);
ir::Value* simplifyLoad(ir::Value* instruction, ir::Builder& builder);
ir::Value* simplifyLibraryCall(ir::Value* instruction, ir::Builder& builder);

/// Joins `a AND b` or `a OR b`, where both are comparisons, into one comparison.
ir::Value* combineCompares(ir::Value* logic, ir::Builder& builder);

/// Whether the value is `x OP constant`.
inline bool isWithConstant(const ir::Value* value, ir::Op op) {
  return value->is(op) && value->operand(1)->isConstant();
}
inline int64_t constantOf(const ir::Value* value) {
  return value->operand(1)->bits();
}
inline bool isNot(const ir::Value* value) {
  return value->is(ir::Op::Xor) && value->operand(1)->isConstant(-1);
}
inline bool isNegation(const ir::Value* value) {
  return value->is(ir::Op::Sub) && value->operand(0)->isConstant(0);
}

}  // namespace midend
