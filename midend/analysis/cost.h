#pragma once

#include "midend/ir/function.h"

/// Sizes, for the passes that must judge whether copying or speculating code pays.
namespace midend {

/// A rough cost in simple instructions.
unsigned costOf(const ir::Value* instruction);
unsigned costOf(const ir::Function& function);

/// Whether loop passes should stop making copies of code in the function.
bool isTooLargeToGrow(const ir::Function& function);

}  // namespace midend
