#include "midend/analysis/constant_memory.h"

#include <algorithm>

#include "midend/ir/evaluate.h"

namespace midend {
namespace {

using namespace ir;

const DataChunk* chunkAt(const Variable& variable, int64_t offset) {
  auto after = std::ranges::upper_bound(variable.data, offset, {}, &DataChunk::offset);
  if (after == variable.data.begin()) return nullptr;
  const DataChunk& chunk = *std::prev(after);
  return offset < chunk.offset + chunk.size() ? &chunk : nullptr;
}

}  // namespace

std::optional<int64_t> readInitialBits(const Variable& variable, int64_t offset, Type type) {
  if (!variable.hasFinalDefinition() || type.isVector() || type.isWideFloat() || offset < 0 ||
      offset > variable.size - type.bytes()) {
    return std::nullopt;
  }
  uint64_t bits = 0;
  for (int64_t position = offset + type.bytes(); position-- > offset;) {
    const DataChunk* chunk = chunkAt(variable, position);
    if (chunk && chunk->target) return std::nullopt;
    bits = bits << 8 | (chunk ? static_cast<uint8_t>(chunk->bytes[position - chunk->offset]) : 0);
  }
  return wrapTo(type, static_cast<int64_t>(bits));
}

const DataChunk* readInitialAddress(const Variable& variable, int64_t offset) {
  const DataChunk* chunk = variable.hasFinalDefinition() ? chunkAt(variable, offset) : nullptr;
  return chunk && chunk->target && chunk->offset == offset ? chunk : nullptr;
}

int64_t repeatedByte(int64_t byte, Type type) {
  if (byte == 0) return 0;
  return wrapTo(type, static_cast<int64_t>(asUnsigned(i8, byte) * 0x0101010101010101));
}

}  // namespace midend
