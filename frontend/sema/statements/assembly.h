#pragma once

#include "frontend/sema/checker.h"

namespace frontend {

/// Inline assembly. Chooses one place for each operand from those that its constraint allows, and numbers the operands
/// that the text names:
///
///     asm("add %[n], %0" : "+r"(x) : [n] "ri"(4))   =>   "add %1, %0": a register, the constant 4, and x tied to 0
class AssemblyChecker : public Checker {
 public:
  using Checker::Checker;

  void check(Stmt& stmt);

 private:
  struct Choices;

  Choices choicesFor(const AssemblyOperand& operand);
  void addOutput(AssemblyOperand& output);
  void addInput(AssemblyOperand& input);
  bool addTie(AssemblyOperand& input);
  void addClobber(const AssemblyOperand& clobber);
  std::optional<size_t> numberOf(std::string_view name) const;
  std::string numberedText(Position position);
  void checkNamedRegisters(Position position);

  AssemblyStatement* statement_ = nullptr;
  ir::InlineAssembly result_;
};

}  // namespace frontend
