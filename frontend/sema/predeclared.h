#pragma once

#include "frontend/sema/checker.h"

namespace frontend {

/// The names that a program may use without declaring them: SysY's library, or C's built-in types and functions.
class Predeclared : public Checker {
 public:
  using Checker::Checker;

  void declareAll();

  const Type* vaList() const { return vaList_; }

  /// What the C library's function of that name does, if the flags allow the guess and the type bears it out.
  const LibraryFunction* recognise(const Name* name, const Type* type);

  /// The function that `__builtin_NAME` stands for, or null.
  Symbol* libraryBuiltin(const Name* name);

  /// Declares the function that a call names without a declaration.
  Symbol* declareImplicitly(const Expr& use);

 private:
  void declareSysYLibrary();
  void declareBuiltinTypes();
  const LibraryFunction* findAllowed(std::string_view name) const;
  const Type* typeOf(const LibraryFunction& function);

  const Type* vaList_ = nullptr;
  std::map<const Name*, Symbol*> libraryBuiltins_;
};

}  // namespace frontend
