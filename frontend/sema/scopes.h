#pragma once

#include "frontend/sema/checker.h"

namespace frontend {

struct Tag {
  TagKind kind = TagKind::Struct;
  const Type* type = nullptr;
};

/// Knows what each name and each tag stands for at the place being checked, and makes the symbols.
class Scopes : public Checker {
 public:
  using Checker::Checker;

  /// Opens a scope for as long as it lives.
  class Guard {
   public:
    explicit Guard(Scopes& scopes);
    Guard(const Guard&) = delete;
    Guard& operator=(const Guard&) = delete;
    ~Guard();

   private:
    Scopes& scopes_;
  };

  /// All that one scope declares.
  struct Contents {
    std::vector<ScopedTable<Symbol*>::Binding> symbols;
    std::vector<ScopedTable<Tag>::Binding> tags;
  };

  ScopedTable<Symbol*> symbols;
  ScopedTable<Tag> tags;
  ScopedTable<Symbol*> linked;  ///< Everything with linkage, whether or not its name is in scope.

  Contents innermost() const { return {symbols.currentScope(), tags.currentScope()}; }
  void restore(const Contents& contents);

  Symbol* newSymbol(Symbol::Kind kind, const Name* name, const Type* type, Position position);
  Symbol* newTemporary(const Type* type, Position position);

  /// A null name declares nothing, but still gets a symbol.
  Symbol* declareUnlinked(Symbol::Kind kind, const Name* name, const Type* type, Position position);
  /// All declarations of a name with linkage share one symbol. Without prototypes there is just one of them.
  Symbol* declareLinked(Symbol::Kind kind, const Name* name, const Type* type, Position position, Storage storage);
  /// Makes later uses of a name whose declaration was wrong draw no further messages.
  void declareInvalid(const Name* name, Position position);

  /// What to say about a name that is not in scope, with a guess at what was meant.
  std::string describeUndeclared(const Expr& use, bool isCalled) const;
  [[noreturn]] void failUndeclared(const Expr& use, bool isCalled);

 private:
  void redeclare(Symbol& symbol, const Type* type, Position position, Linkage linkage);
};

}  // namespace frontend
