#include "frontend/irgen/tensors.h"

#include <unordered_map>

#include "frontend/irgen/matrix_product.h"
#include "frontend/irgen/pairs.h"

namespace frontend {
namespace {

bool isProduct(const Expr& expr) {
  return expr.op == Operator::MatrixProduct;
}

bool isElementwise(const Expr& expr) {
  return isTensorOperation(expr) && expr.kind != ExprKind::Assign && !isProduct(expr);
}

/// Whether evaluating it may store into an array.
bool writesArrays(const Expr* expr) {
  if (!expr || !expr->hasEffects) return false;
  if (expr->kind == ExprKind::Call) {
    return directCallee(*expr)->writesArrays || std::ranges::any_of(expr->arguments, writesArrays);
  }
  bool assigns =
      expr->kind == ExprKind::Assign || expr->kind == ExprKind::PreIncrement || expr->kind == ExprKind::PostIncrement;
  if (assigns && (expr->left->kind == ExprKind::Index || expr->type->isTensor())) return true;
  return writesArrays(expr->condition) || writesArrays(expr->left) || writesArrays(expr->right);
}

/// Whether a tensor that the expression reads may lie in the variable. A parameter may point into any array but the
/// function's own locals.
bool mayRead(const Expr* expr, const Symbol& variable) {
  if (!expr || !expr->type->isTensor()) return false;
  if (isTensorOperation(*expr)) return mayRead(expr->left, variable) || mayRead(expr->right, variable);
  const Symbol* root = subscriptedSymbol(*expr);
  if (!root) return subscriptedRoot(*expr).hasEffects;
  auto isShared = [](const Symbol& array) { return array.isStatic || array.isParameter; };
  return root == &variable || (isShared(*root) && isShared(variable) && (root->isParameter || variable.isParameter));
}

/// One loop over elements, with all that must be evaluated before it.
class FusedLoop {
 public:
  FusedLoop(FunctionGenerator& generator, const Place& target, bool mayFillEarly)
      : generator_(generator), emit_(generator.emitter()), target_(target), mayFillEarly_(mayFillEarly) {}

  void run(const Expr& value) {
    prepare(value, false);
    auto held = tensors_.find(&value);
    if (held != tensors_.end() && held->second.address == target_.address && isProduct(value)) return;
    generator_.locate(value.position);
    forEachElement(target_, [&](ir::Value* index) { return element(value, index); });
  }

 private:
  static Place elementOf(ir::Builder& builder, const Place& tensor, ir::Value* index) {
    const Type* type = tensor.type->innermost();
    return {builder.address(tensor.address, index, static_cast<int64_t>(type->size())), type, {}, tensor.bounds};
  }

  void forEachElement(const Place& tensor, const std::function<ir::Value*(ir::Value* index)>& compute) {
    auto count = static_cast<int64_t>(tensor.type->size() / tensor.type->innermost()->size());
    emit_.repeat(emit_.constant(ir::i32, count), [&](ir::Value* index) {
      ir::Value* computed = compute(index);
      generator_.store(elementOf(emit_.builder, tensor, index), computed);
    });
  }

  /// `mayChange` says that something further right may store into an array.
  void prepare(const Expr& expr, bool mayChange) {
    if (!expr.type->isTensor()) {
      scalars_[&expr] = generator_.value(expr);
    } else if (isElementwise(expr)) {
      prepare(*expr.left, mayChange || writesArrays(expr.right));
      if (expr.right) prepare(*expr.right, mayChange);
    } else {
      tensors_[&expr] = isProduct(expr) ? product(expr) : inMemory(expr, mayChange);
    }
  }

  /// The tensor as it is now, copied if it could be different by the time that it is read.
  Place inMemory(const Expr& expr, bool mayChange) {
    bool isShared = expr.isLvalue || expr.kind == ExprKind::Assign;
    if (!isShared) return {generator_.value(expr), expr.type};
    Place place = generator_.place(expr);
    if (!mayChange) return place;
    Place copy{emit_.newTemporary(expr.type), expr.type};
    forEachElement(copy,
                   [&](ir::Value* index) { return generator_.load(elementOf(emit_.builder, place, index), expr); });
    return copy;
  }

  /// The first product of the target's type can go straight into it. Under --checked, copying an operand is what checks
  /// that its elements have values.
  Place product(const Expr& expr) {
    bool isChecked = emit_.owner.options.checked;
    Place left = inMemory(*expr.left, isChecked || writesArrays(expr.right));
    Place right = inMemory(*expr.right, isChecked);
    bool usesTarget =
        mayFillEarly_ && !target_.bounds.shadow && expr.type->innermost()->kind == target_.type->innermost()->kind;
    mayFillEarly_ &= !usesTarget;
    Place result{usesTarget ? target_.address : emit_.newTemporary(expr.type), expr.type};
    generator_.locate(expr.position);
    multiplyMatrices(emit_, {result.address, result.type}, {left.address, left.type}, {right.address, right.type});
    return result;
  }

  ir::Value* element(const Expr& expr, ir::Value* index) {
    if (!expr.type->isTensor()) return scalars_.at(&expr);
    if (!isElementwise(expr)) return generator_.load(elementOf(emit_.builder, tensors_.at(&expr), index), expr);
    const Type* type = expr.type->innermost();
    Operand left{element(*expr.left, index), expr.left->type->innermost()};
    if (expr.kind == ExprKind::Convert) return generator_.convert(left, type, expr.position);
    if (expr.kind == ExprKind::Unary) return applyUnary(emit_, expr.op, left);
    return generator_.arithmetic(expr, type, left, {element(*expr.right, index), type});
  }

  FunctionGenerator& generator_;
  Emitter& emit_;
  Place target_;
  bool mayFillEarly_;  ///< Nothing else in the expression can see the target.
  std::unordered_map<const Expr*, ir::Value*> scalars_;
  std::unordered_map<const Expr*, Place> tensors_;
};

}  // namespace

bool isTensorOperation(const Expr& expr) {
  return expr.type->isTensor() && (expr.kind == ExprKind::Unary || expr.kind == ExprKind::Binary ||
                                   expr.kind == ExprKind::Convert || expr.kind == ExprKind::Assign);
}

ir::Value* generateTensor(FunctionGenerator& generator, const Expr& expr) {
  if (expr.kind != ExprKind::Assign) {
    Place temporary{generator.emitter().newTemporary(expr.type), expr.type};
    initializeTensor(generator, temporary, expr);
    return temporary.address;
  }
  Place target = generator.place(*expr.left);
  generator.checkWritable(target.bounds, *expr.left);
  const Symbol& variable = *subscriptedSymbol(*expr.left);
  // A scalar such as `c[0][0]` after a product would see the product, so only constants and plain variables may follow.
  std::function<bool(const Expr*)> isPlain = [&](const Expr* part) {
    if (!part || part->isConstant || part->kind == ExprKind::Name) return true;
    if (part->kind == ExprKind::Index) return part->type->isTensor() && isPlain(part->left) && isPlain(part->right);
    return !part->hasEffects && isPlain(part->condition) && isPlain(part->left) && isPlain(part->right);
  };
  FusedLoop(generator, target, isPlain(expr.right) && !mayRead(expr.right, variable)).run(*expr.right);
  return target.address;
}

void initializeTensor(FunctionGenerator& generator, const Place& target, const Expr& value) {
  FusedLoop(generator, target, true).run(value);
}

}  // namespace frontend
