#pragma once

#include "frontend/sema/checker.h"

namespace frontend {

/// Implicit conversions and casts, and the making of nodes that the source does not have. Every expression that these
/// take has been checked, and so has every one that they give.
class Conversions : public Checker {
 public:
  using Checker::Checker;

  /// What a value is being converted for, in the words of a message.
  struct Purpose {
    std::string_view what;
    unsigned argument = 0;  ///< If not 0, `what` names the function.
  };

  /// A value that is computed once, by `first`, and can then be had any number of times as `again`.
  struct Shared {
    Expr* first;
    Expr* again;
  };

  /// Works out the node's height and effects from its operands, and folds it.
  static Expr* finish(Expr* expr);
  Expr* make(const Expr& node) { return finish(arena_.make(node)); }
  Expr* wrap(ExprKind kind, Expr* operand, const Type* type);
  Expr* constant(const Type* type, Bits number, Position position);
  Expr* integer(Bits number, Position position) { return constant(basic(TypeKind::Int), number, position); }
  Expr* nameOf(Symbol* variable, Position position);
  Expr* dereference(Expr* pointer);
  Expr* assign(Expr* target, Expr* value);
  Expr* comma(Expr* first, Expr* second);
  /// `value`, after all of `first`.
  Expr* after(std::span<Expr* const> first, Expr* value);
  Expr* builtin(Builtin which, const Type* type, const std::vector<Expr*>& arguments, Position position);
  Shared share(Expr* value);

  /// What any operand becomes: an array or a function turns into a pointer, and a narrow bit-field into an int. The
  /// result may be void.
  Expr* decayed(Expr* checked);
  /// The same, where a value is needed.
  Expr* asValue(Expr* checked);
  Bits integerConstant(const Expr& checked, std::string_view what);

  Expr* convert(Expr* operand, const Type* type);
  Expr* convertAsIfAssigned(Expr* operand, const Type* type, Purpose purpose);
  Expr* cast(Expr* expr, const Type* to);
  /// A union that holds the value in the first member of its type; null if there is none. `mayConvert` lets a pointer
  /// go into any member that it could be assigned to.
  Expr* intoUnion(Expr* operand, const Type* type, bool mayConvert);

  /// The type that an operand has in arithmetic before the promotions, which for a bit-field depends on its width.
  const Type* operandType(const Expr& checked) const;
  const Type* commonArithmeticType(const Type* left, const Type* right);

 private:
  struct Objection {
    Warning warning;
    std::string_view reason;
  };
  std::optional<Objection> objectionToPointers(const Type* from, const Type* to);
};

}  // namespace frontend
