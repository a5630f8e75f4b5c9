#pragma once

#include <cstdint>

namespace support {

/// For a walk along a linked list whose nodes lie in order in an arena: asks the processor for the memory a little
/// further on. It cannot guess that by itself, since the nodes vary in size, and a function that has outgrown the
/// cache would take several times as long for each instruction.
inline void prefetchAhead(const void* node, bool isForward = true) {
  constexpr intptr_t lineBytes = 64;
  constexpr intptr_t linesAhead = 48;
  constexpr intptr_t linesPerNode = 4;
  for (intptr_t line = linesAhead; line < linesAhead + linesPerNode; ++line) {
    intptr_t address = reinterpret_cast<intptr_t>(node) + (isForward ? line : -line) * lineBytes;
    __builtin_prefetch(reinterpret_cast<const void*>(address));  // NOLINT(performance-no-int-to-ptr)
  }
}

}  // namespace support
