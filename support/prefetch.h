#pragma once

#include <cstdint>
#include <vector>

/// These are always inlined, since gcc drops a call of a function that only prefetches.
namespace support {

/// Asks the processor for an instruction at `address` and the operands that follow it. Any address is harmless.
[[gnu::always_inline]] inline void prefetchNode(intptr_t address) {
  constexpr intptr_t lineBytes = 64;
  constexpr intptr_t nodeBytes = 4 * lineBytes;
  for (intptr_t offset = 0; offset < nodeBytes; offset += lineBytes) {
    __builtin_prefetch(reinterpret_cast<const void*>(address + offset));  // NOLINT(performance-no-int-to-ptr)
  }
}

/// For a walk along a linked list whose nodes lie in order in an arena: asks for the memory a little
/// further on. The processor cannot guess that by itself, since the nodes vary in size, and a function that has
/// outgrown the cache would take several times as long for each instruction.
[[gnu::always_inline]] inline void prefetchAhead(const void* node, bool isForward = true) {
  constexpr intptr_t bytesAhead = 3072;
  prefetchNode(reinterpret_cast<intptr_t>(node) + (isForward ? bytesAhead : -bytesAhead));
}

/// For a loop over the blocks of a function that reads only the ends of each, and has come to `index`.
template <typename Block>
[[gnu::always_inline]] inline void prefetchBlockAhead(const std::vector<Block*>& blocks, size_t index,
                                                      bool isForward = true) {
  constexpr size_t blocksAhead = 16;
  size_t ahead = isForward ? index + blocksAhead : index - blocksAhead;
  if (ahead >= blocks.size()) return;
  prefetchNode(reinterpret_cast<intptr_t>(blocks[ahead]->first()));
  prefetchNode(reinterpret_cast<intptr_t>(blocks[ahead]->last()));
}

}  // namespace support
