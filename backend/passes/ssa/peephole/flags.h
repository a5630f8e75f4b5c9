#pragma once

#include <functional>
#include <optional>

#include "backend/passes/ssa/peephole/rewrites.h"

/// Questions about compares that several rules ask.
namespace backend::peephole {

/// Gives the condition that tests the same thing on other flags, if there is one.
using ConditionMap = std::function<std::optional<Condition>(Condition)>;

/// Changes the condition of everything that reads the flags of `compare`. Changes nothing, and returns false, unless
/// all the readers are in sight and `map` has a condition for each.
bool adaptReaders(const State& state, const Instruction& compare, const ConditionMap& map);

/// The virtual register that `cmp %r, 0`, `test %r, %r` or `br-zero %r` tests, or none.
Reg comparedWithZero(const Instruction& instruction);

/// Whether `first` is shortly before `last` in one block, with no instruction in between that has any of `traits`.
bool isClearBetween(const Instruction& first, const Instruction& last, uint32_t traits);

}  // namespace backend::peephole
