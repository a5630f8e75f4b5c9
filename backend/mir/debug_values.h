#pragma once

#include <map>
#include <unordered_map>

#include "backend/mir/register.h"
#include "midend/ir/debug_info.h"

namespace backend {
class Block;
class Instruction;

/// A machine function's debug records. Their values are numbered by the virtual registers of SSA form, and keep those
/// numbers to the end. Once SSA form is left, each value is known only by the one place where it is born; the copies,
/// spills and reloads that carry it from there are found in the final code, so no pass has to report them.
struct DebugValues : ir::DebugRecords {
  struct Birth {
    uint32_t value = 0;
    Reg reg = {};  ///< At an instruction, none means its result, whatever register that gets.
  };
  using BirthsAfter = std::unordered_map<const Instruction*, std::vector<Birth>>;

  /// In SSA form, until the pass ends: the register that has taken over from another.
  std::unordered_map<uint32_t, uint32_t> replacements;
  BirthsAfter bornAfter;
  /// Phis and parameters: values that are in a register at the start of a block.
  std::unordered_map<const Block*, std::vector<Birth>> bornAtStart;

  // Once the frame is laid out: distances from the stack pointer's value before the call.
  std::map<uint32_t, int64_t> slotOffsets;
  int64_t baseOffset = 0;  ///< Of the register that slots are reached by.
};

}  // namespace backend
