#pragma once

#include <string>

namespace ir {
class Module;

/// The module as LLVM IR text that clang 19 compiles, for --emit=llvm.
///
/// Signatures are already cut to the target's ABI, and arithmetic carries no `nsw` or `inbounds`, because it wraps.
/// Debug information is left out. Throws a UserError that names what LLVM IR cannot say.
std::string printLlvm(const Module& module);

}  // namespace ir
