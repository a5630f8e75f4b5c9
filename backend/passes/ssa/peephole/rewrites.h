#pragma once

#include <string_view>
#include <vector>

#include "backend/analysis/def_use.h"
#include "backend/analysis/physical_liveness.h"
#include "backend/mir/context.h"

/// The rules of the peephole pass. Each looks at one instruction, and returns whether it changed or erased it.
/// A rule may erase what comes before that instruction, but nothing after it.
namespace backend::peephole {

/// How many instructions a rule looks across.
constexpr unsigned maxDistance = 32;

/// What the rules share, and keep true. Instruction::position rises through each block.
class State {
 public:
  State(MachineFunction& function, Context& context);

  MachineFunction& function;
  Context& context;
  DefUse defUse;
  PhysicalLiveness liveness;
  std::vector<const Instruction*> lastCopies;  ///< By register: the last copy made of it.

  /// Counts a rewrite, and returns true.
  bool fired(std::string_view statistic);
  bool hasChanged() const { return hasChanged_; }

  bool areFlagsLiveAfter(const Instruction& instruction) const;
  /// Erases `old`, and adds the instruction that was built just before it.
  void replace(Instruction& old, Instruction& replacement);
  /// Replaces an instruction by a copy of `source`. A copy clears nothing, so each `widen` of it becomes `zext32`.
  void replaceByCopy(Instruction& old, Reg source);
  /// Erases the definition of `reg` if nothing needs it any more.
  void eraseIfUnused(Reg reg);

 private:
  bool hasChanged_ = false;
};

// copies.cpp

/// %w = sext %n; use %n                      =>  %w = sext %n; use %w
bool reuseExtension(State& state, Instruction& extension);
/// %f = bitcast %i; %j = bitcast %f          =>  %j = copy %i, also through phis
bool avoidCrossBankCopy(State& state, Instruction& bitcast);
/// %t = tuple %a, %b; %c = copy %t#1         =>  %c = copy %b
bool readPartAtSource(State& state, Instruction& instruction);
/// %b = copy %a; %c = copy %a                =>  %b = copy %a
bool mergeDuplicateCopy(State& state, Instruction& copy);

// compares.cpp

/// %d = sub %a, %b; cmp %b, %a; br.gt        =>  %d = subs %a, %b; br.lt
bool reuseEarlierCompare(State& state, Instruction& compare);
/// %d = add %a, %b; cmp %d, 0                =>  %d = adds %a, %b
bool reuseResultFlags(State& state, Instruction& compare);
/// %d = add %a, %b; br-zero.eq %d            =>  %d = adds %a, %b; br.eq
bool branchOnResultFlags(State& state, Instruction& branch);
/// %unused = subs %a, %b                     =>  cmp %a, %b; or `sub` if the flags are what is unused
bool dropUnusedOutput(State& state, Instruction& instruction);

// branches.cpp

/// %c = setcc.lt; cmp %c, 0; br.ne           =>  br.lt
bool testConditionDirectly(State& state, Instruction& test);
/// %m = and %x, 32; br-zero.ne %m            =>  br-bit.ne %x, 5
bool branchOnBit(State& state, Instruction& branch);

// operands.cpp

/// %k = imm 24; %r = and %a, %k              =>  %r = and %a, 24
bool foldConstantInput(State& state, Instruction& instruction);
/// %v = load [%p]; cmp %v, %a                =>  cmp [%p], %a
bool foldLoadedInput(State& state, Instruction& instruction);
/// %s = phi %n; %n = mul %t (tied), %s       =>  %n = mul %s (tied), %t
bool tieRecurrence(State& state, Instruction& phi);

}  // namespace backend::peephole
