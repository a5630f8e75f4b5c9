#pragma once

#include <cstdint>

/// What the preprocessor refuses, so that no input exhausts time, memory or the stack.
namespace frontend::preprocessor::limits {

/// Files inside one another.
constexpr size_t includeDepth = 200;
/// Readings of files, and their bytes, all together.
constexpr size_t inclusions = 200'000;
constexpr size_t includedBytes = size_t{512} << 20;

/// Macro calls inside one another's arguments, and operators inside one another in `#if`.
constexpr unsigned nesting = 2'000;
/// The tokens that macros read and make, and the bytes that `#` and `##` make, in a whole file.
constexpr size_t expansionWork = size_t{1} << 25;
/// The tokens of one argument or one replacement.
constexpr size_t listTokens = size_t{1} << 22;

}  // namespace frontend::preprocessor::limits
