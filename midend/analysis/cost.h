#pragma once

#include "midend/ir/function.h"

/// Sizes, for the passes that must judge whether copying or speculating code pays.
namespace midend {

/// A rough cost in simple instructions.
unsigned costOf(const ir::Value* instruction);
/// The same for its vector form, on one register.
unsigned costInLanes(const ir::Value* instruction);
/// Instructions that cost nothing to run still cost something to copy, so this is never far below their number.
unsigned costOf(std::span<ir::Block* const> blocks);
inline unsigned costOf(const ir::Function& function) {
  return costOf(function.blocks());
}

/// Whether loop passes should stop making copies of code in the function.
bool isTooLargeToGrow(const ir::Function& function);

}  // namespace midend
