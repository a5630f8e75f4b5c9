#pragma once

#include <deque>

#include "frontend/sema/checker.h"

namespace frontend {

/// The labels of one function and the jumps to them. Finds the declarations that a jump can pass over:
///
///     goto inside;
///     { int a[4]; inside: ... }      `a` is bypassed, which a variable-length array must not be
class JumpChecker : public Checker {
 public:
  using Checker::Checker;

  /// Stands for a block, a `for` loop or a statement expression for as long as it lives.
  class Region {
   public:
    Region(JumpChecker& jumps, const Stmt& stmt, bool isExpression = false);
    Region(const Region&) = delete;
    Region& operator=(const Region&) = delete;
    ~Region() { jumps_.localLabels_.close(); }

   private:
    JumpChecker& jumps_;
    Override<Position> end_;
    Override<size_t> innermost_;
  };

  /// For a local variable, or a typedef of a variably modified type.
  void noteDeclared(Symbol& symbol);

  void declareLocalLabels(const Stmt& stmt);
  void defineLabel(Stmt& stmt);
  void defineCase(Stmt& stmt, Position switchPosition);
  void checkGoto(Stmt& stmt);
  Expr* checkAddress(Expr* expr);

  /// Reports what is wrong, and returns the labels by id.
  std::span<JumpLabel*> finish();

 private:
  /// The stretch of source in which something is in scope. Entry 0 stands for the function.
  struct Entry {
    Symbol* symbol = nullptr;  ///< Null for a statement expression.
    Position begin = 0;
    Position end = UINT32_MAX;
    size_t outer = 0;
    bool isBypassed = false;
  };

  JumpLabel* newLabel(const Name* name, Position position);
  JumpLabel* labelNamed(const Name* name, Position position);
  static void addSource(JumpLabel& label, Position position);
  void enter(Symbol* symbol, Position begin);
  size_t skipBypassed(size_t entry);
  void markBypassed(const JumpLabel& label);

  std::vector<JumpLabel*> labels_;
  std::vector<size_t> entryAtLabel_;
  std::map<const Name*, JumpLabel*> functionLabels_;
  ScopedTable<JumpLabel*> localLabels_;
  JumpLabel computed_;  ///< Has the sources of all `goto *`.
  std::vector<Entry> entries_{Entry()};
  size_t innermost_ = 0;
  Position regionEnd_ = UINT32_MAX;
};

}  // namespace frontend
