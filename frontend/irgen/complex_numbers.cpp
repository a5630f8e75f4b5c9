// Complex arithmetic, with the results that annex G of the C standard asks for.

#include <fmt/core.h>

#include "frontend/ast/ir_equivalents.h"
#include "frontend/irgen/pairs.h"

namespace frontend {
namespace {

using enum Operator;

class ComplexArithmetic {
 public:
  ComplexArithmetic(Emitter& emit, const Type* type, Pair left, Pair right)
      : emit_(emit), type_(type), a_(left.first), b_(left.second), c_(right.first), d_(right.second) {}

  /// A real operand has no imaginary part, not even a zero, whose sign would show.
  ir::Value* withRealRight(Operator op) { return hold({apply(op, a_, c_), isAdditive(op) ? b_ : apply(op, b_, c_)}); }

  ir::Value* withRealLeft(Operator op) {
    if (op == Divide) return divide();
    if (op == Multiply) return hold({apply(op, a_, c_), apply(op, a_, d_)});
    return hold({apply(op, a_, c_), op == Add ? d_ : applyUnary(emit_, Negate, {d_, type_->part})});
  }

  ir::Value* withBothComplex(Operator op) {
    if (isAdditive(op)) return hold({apply(op, a_, c_), apply(op, b_, d_)});
    return op == Multiply ? multiply() : divide();
  }

 private:
  static bool isAdditive(Operator op) { return op == Add || op == Subtract; }

  ir::Value* hold(Pair parts) { return holdPair(emit_, type_, parts); }
  ir::Value* apply(Operator op, ir::Value* x, ir::Value* y) {
    return emit_.builder.binary(irOp(op, type_->part), x, y);
  }

  /// `w * x op y * z`
  ir::Value* products(ir::Value* w, ir::Value* x, Operator op, ir::Value* y, ir::Value* z) {
    ir::Value* first = apply(Multiply, w, x);
    return apply(op, first, apply(Multiply, y, z));
  }

  ir::Value* callHelper(std::string_view operation) {
    const Type* part = type_->part;
    return emit_.callHelper(fmt::format("__{}{}c3", operation, modeLetter(part)), type_,
                            {{a_, part}, {b_, part}, {c_, part}, {d_, part}});
  }

  /// Only a product that comes out as two NaNs may need the helper, which finds the infinity that it should be.
  ir::Value* multiply() {
    Pair product{products(a_, c_, Subtract, b_, d_), products(a_, d_, Add, b_, c_)};
    ir::Value* result = hold(product);
    if (!type_->part->isFloating()) return result;
    ir::Builder& builder = emit_.builder;
    Pair isNan{builder.compare(ir::Predicate::Ne, product.first, product.first),
               builder.compare(ir::Predicate::Ne, product.second, product.second)};
    emit_.when(
        builder.binary(ir::Op::And, isNan.first, isNan.second), [&] { emit_.write(result, type_, callHelper("mul")); },
        ir::Hint::Unlikely);
    return result;
  }

  ir::Value* divide() {
    if (type_->part->isFloating()) return callHelper("div");
    ir::Value* norm = products(c_, c_, Add, d_, d_);
    return hold(
        {apply(Divide, products(a_, c_, Add, b_, d_), norm), apply(Divide, products(b_, c_, Subtract, a_, d_), norm)});
  }

  Emitter& emit_;
  const Type* type_;
  // The operands are a + bi and c + di.
  ir::Value* a_;
  ir::Value* b_;
  ir::Value* c_;
  ir::Value* d_;
};

}  // namespace

Pair partsOf(Emitter& emit, Operand number) {
  return number.type->isComplex() ? loadPair(emit, number) : Pair{number.value, emit.constantOf(number.type, 0)};
}

ir::Value* applyToComplex(Emitter& emit, Operator op, const Type* type, Operand left, Operand right) {
  Pair first = partsOf(emit, left);
  ComplexArithmetic arithmetic(emit, type->unqualified, first, partsOf(emit, right));
  if (!right.type->isComplex()) return arithmetic.withRealRight(op);
  return left.type->isComplex() ? arithmetic.withBothComplex(op) : arithmetic.withRealLeft(op);
}

}  // namespace frontend
