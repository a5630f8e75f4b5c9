#pragma once

#include <cstdint>

/// What the front end refuses, so that no input exhausts the stack or the address space.
namespace frontend::limits {

/// Brackets of any kind inside one another, statements inside statements, and the parts of one type.
constexpr unsigned nesting = 10'000;

/// Loops inside one another. The loop passes look at a statement once for each loop around it.
constexpr unsigned loopNesting = 256;

/// Operators applied to one another's results, and the arms of one else-if chain.
constexpr unsigned chain = 100'000;

/// An array type, which needs no object: a pointer or sizeof may name it.
constexpr uint64_t typeBytes = uint64_t{1} << 62;

/// One struct, the globals of a file together, and the locals of a function together. Code reaches each of
/// these with a signed 32-bit offset, which must leave room for the code itself and for spills.
constexpr uint64_t objectBytes = (uint64_t{2} << 30) - (uint64_t{16} << 20);

constexpr uint32_t alignment = 1 << 28;

/// The values other than zero that the range designators of one initialiser make; and the steps that it takes to work
/// out a constant tensor.
constexpr uint64_t repeatedValues = 1 << 22;

constexpr uint64_t sourceBytes = uint64_t{256} << 20;

}  // namespace frontend::limits
