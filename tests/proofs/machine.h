#pragma once

#include "midend/ir/function.h"
#include "tests/proofs/memory.h"

namespace proofs {

/// Where one run of a function has got to.
struct Progress {
  z3::expr runs;   ///< The inputs for which it gets here.
  z3::expr world;  ///< Stands for all that was observable on the way, in order.
};

/// What instructions do to memory and to the world outside, and the inputs for which that has a meaning.
class Machine {
 public:
  /// Memory is compared at one address, `probe`. It may be any, so that speaks for all.
  Machine(z3::context& context, Objects& objects, const z3::expr& probe);

  z3::context& context;
  Objects& objects;
  z3::expr isDefined;    ///< Nothing traps or leaves its object.
  z3::expr isSpecified;  ///< No value is unspecified.
  z3::expr isModelled;   ///< Loops and recursion end within the bound, and no pointer to a local is made up.
  z3::expr lastWorld;    ///< The world when the function returned or the program ended.

  static void require(z3::expr& property, const Progress& progress, const z3::expr& condition);

  /// Runs an instruction that is no phi, terminator or call of a known body, and gives its results.
  std::vector<Term> run(const ir::Value& instruction, const std::vector<Term>& operands, Progress& progress);
  z3::expr byteAtProbe() const;
  void end(const Progress& progress);

 private:
  Term compute(const ir::Value& instruction, const std::vector<Term>& operands, const Progress& progress);
  Term address(const ir::Value& instruction, const std::vector<Term>& operands) const;
  Term termOf(ir::Type type, std::vector<z3::expr> lanes, const Progress& progress);
  std::vector<Term> load(ir::Type type, unsigned fields, const Term& pointer, const Progress& progress);
  void store(std::span<const Term> fields, const Term& pointer, const Progress& progress);
  void write(const Term& pointer, const z3::expr& size, Memory::Cells cells, const Progress& progress);
  Memory::Cells read(const Term& pointer, const z3::expr& size, const Progress& progress);
  std::vector<Term> event(const ir::Value& instruction, const ir::Effects& effects, const std::vector<Term>& operands,
                          Progress& progress);
  Memory::Cells membership(const ir::MemorySet& set, const std::vector<Term>& operands);

  Memory memory_;
  z3::expr probe_;
};

/// The integers that a range allows.
z3::expr isInRange(const z3::expr& bits, ir::Range range);

}  // namespace proofs
