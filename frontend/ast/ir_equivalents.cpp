#include "frontend/ast/ir_equivalents.h"

namespace frontend {

ir::Type irType(const Type* type) {
  if (type->isPointer()) return ir::ptr;
  if (type->kind == TypeKind::LongDouble) return type->isExtended ? ir::f80 : ir::f128;
  if (type->isFloating()) return type->kind == TypeKind::Float ? ir::f32 : ir::f64;
  return ir::integerType(8 * type->size());
}

ir::Op irOp(Operator op, const Type* operands) {
  using ir::Op;
  bool isFloat = operands->isFloating();
  bool isSigned = operands->isSigned();
  switch (op) {
    case Operator::Add: return isFloat ? Op::FAdd : Op::Add;
    case Operator::Subtract: return isFloat ? Op::FSub : Op::Sub;
    case Operator::Multiply: return isFloat ? Op::FMul : Op::Mul;
    case Operator::Divide:
      if (isFloat) return Op::FDiv;
      return isSigned ? Op::SDiv : Op::UDiv;
    case Operator::Remainder: return isSigned ? Op::SRem : Op::URem;
    case Operator::ShiftLeft: return Op::Shl;
    case Operator::ShiftRight: return isSigned ? Op::AShr : Op::LShr;
    case Operator::BitAnd: return Op::And;
    case Operator::BitOr: return Op::Or;
    default: return Op::Xor;
  }
}

ir::Predicate irPredicate(Operator op, const Type* operands) {
  using ir::Predicate;
  bool isSigned = operands->isSigned() || operands->isFloating();
  switch (op) {
    case Operator::Less: return isSigned ? Predicate::Lt : Predicate::ULt;
    case Operator::LessEqual: return isSigned ? Predicate::Le : Predicate::ULe;
    case Operator::Greater: return isSigned ? Predicate::Gt : Predicate::UGt;
    case Operator::GreaterEqual: return isSigned ? Predicate::Ge : Predicate::UGe;
    case Operator::Equal: return Predicate::Eq;
    default: return Predicate::Ne;
  }
}

ir::Op irConversion(const Type* from, const Type* to) {
  using ir::Op;
  if (from->isPointer()) return Op::PtrToInt;
  if (to->isPointer()) return Op::IntToPtr;
  bool narrows = to->size() < from->size();
  if (from->isFloating() && to->isFloating()) return narrows ? Op::FpTrunc : Op::FpExt;
  if (from->isFloating()) return to->isSigned() ? Op::FpToSi : Op::FpToUi;
  if (to->isFloating()) return from->isSigned() ? Op::SiToFp : Op::UiToFp;
  if (narrows) return Op::Trunc;
  return from->isSigned() ? Op::SExt : Op::ZExt;
}

}  // namespace frontend
