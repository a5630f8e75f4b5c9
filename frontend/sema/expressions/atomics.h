#pragma once

#include "frontend/sema/checker.h"

namespace frontend {

/// The `__atomic_` and `__sync_` builtins. All their forms come down to a few Builtin nodes, which take any type:
///
///     __atomic_load(p, &x, order)            =>   (void)(x = AtomicLoad(p))
///     __sync_val_compare_and_swap(p, a, b)   =>   (AtomicCompareExchange(p, (t = a, &t), b), t)
class AtomicChecker : public Checker {
 public:
  using Checker::Checker;

  static bool isKnown(std::string_view name);

  Expr* check(Expr* call);

 private:
  struct Form;
  static std::optional<Form> formOf(std::string_view name);

  Expr* object(bool isAnyType, bool isWritten);
  Expr* value(size_t index);
  Expr* pointerToValue(size_t index);
  Expr* operand(Operator op);
  MemoryOrder order(size_t index);
  Expr* node(Builtin which, const Type* type, const std::vector<Expr*>& arguments, MemoryOrder ordering);

  Expr* checkTransfer(const Form& form);
  Expr* checkCompareExchange(const Form& form);
  Expr* checkCompareAndSwap(bool givesOld);
  Expr* checkFlag(bool sets);
  Expr* checkLockFree();

  Expr* call_ = nullptr;
  const Type* type_ = nullptr;      ///< Of the object, with its qualifiers.
  std::vector<Expr*> sideEffects_;  ///< Of arguments whose values do not matter.
};

}  // namespace frontend
