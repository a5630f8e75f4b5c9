#include "frontend/irgen/bit_fields.h"

#include <bit>

#include "frontend/ast/ir_equivalents.h"
#include "frontend/irgen/pairs.h"

namespace frontend {
namespace {

using ir::Op;

constexpr uint8_t wordBits = 64;

/// One access. A packed field may need several.
struct Chunk {
  uint64_t offset;
  ir::Type type;
  int fieldStart;  ///< The bit of the chunk at which the field starts; negative if it started in an earlier one.
};

std::vector<Chunk> chunksOf(BitField field) {
  std::vector<Chunk> chunks;
  for (unsigned at = 0, size = 0; at < field.storageBytes; at += size) {
    size = std::min(8U, std::bit_floor(field.storageBytes - at));
    int start = field.shift - 8 * static_cast<int>(at);
    if (start < static_cast<int>(8 * size) && start + field.width > 0) {
      chunks.push_back({at, ir::integerType(8 * size), start});
    }
  }
  return chunks;
}

ir::Type workingType(BitField field) {
  return field.storageBytes > 4 ? ir::i64 : ir::i32;
}

uint64_t lowBits(unsigned count) {
  return count >= wordBits ? UINT64_MAX : (uint64_t{1} << count) - 1;
}

/// To the left, or for a negative count to the right.
ir::Value* shifted(ir::Builder& builder, ir::Value* value, int count) {
  return count == 0 ? value : builder.binaryWith(count > 0 ? Op::Shl : Op::LShr, value, std::abs(count));
}

/// The `width` bits from bit `start`, extended to the whole value.
ir::Value* extract(ir::Builder& builder, ir::Value* value, int start, int width, bool isSigned) {
  auto bits = static_cast<int>(value->type.bits());
  if (width >= bits) return value;
  if (isSigned) return builder.binaryWith(Op::AShr, shifted(builder, value, bits - start - width), bits - width);
  return builder.binaryWith(Op::And, shifted(builder, value, -start), static_cast<int64_t>(lowBits(width)));
}

/// These two take a field of up to one word.
ir::Value* readWord(Emitter& emit, ir::Value* address, const Type* type, BitField field, ir::Type result) {
  ir::Builder& builder = emit.builder;
  std::vector<Chunk> chunks = chunksOf(field);
  ir::Value* bits = nullptr;
  for (const Chunk& chunk : chunks) {
    ir::Value* part = builder.load(chunk.type, emit.offset(address, chunk.offset), ir::Access{type->isVolatile()});
    part = builder.resize(part, workingType(field), false);
    if (chunks.size() > 1) part = shifted(builder, part, -chunk.fieldStart);
    bits = bits ? builder.binary(Op::Or, bits, part) : part;
  }
  bits = extract(builder, bits, chunks.size() > 1 ? 0 : chunks.front().fieldStart, field.width, type->isSigned());
  return builder.resize(bits, result, type->isSigned());
}

void writeWord(Emitter& emit, ir::Value* address, const Type* type, BitField field, ir::Value* value) {
  ir::Builder& builder = emit.builder;
  ir::Access access{type->isVolatile()};
  value = builder.resize(value, workingType(field), false);
  for (const Chunk& chunk : chunksOf(field)) {
    ir::Value* at = emit.offset(address, chunk.offset);
    ir::Value* bits = builder.resize(shifted(builder, value, chunk.fieldStart), chunk.type, false);
    uint64_t whole = lowBits(chunk.type.bits());
    uint64_t mask = lowBits(chunk.fieldStart + field.width) & ~lowBits(std::max(chunk.fieldStart, 0)) & whole;
    if (mask != whole) {
      ir::Value* others =
          builder.binaryWith(Op::And, builder.load(chunk.type, at, access), static_cast<int64_t>(~mask));
      bits = builder.binary(Op::Or, others, builder.binaryWith(Op::And, bits, static_cast<int64_t>(mask)));
    }
    builder.store(at, bits, access);
  }
}

BitField lowWord(BitField field) {
  return {field.storageBytes, field.shift, std::min(field.width, wordBits)};
}

BitField highWord(BitField field) {
  return {field.storageBytes, static_cast<uint8_t>(field.shift + wordBits),
          static_cast<uint8_t>(field.width - wordBits)};
}

ir::Value* holdExtended(Emitter& emit, const Type* type, ir::Value* low) {
  ir::Value* high = type->isSigned() ? emit.builder.binaryWith(Op::AShr, low, wordBits - 1) : emit.constant(ir::i64, 0);
  return holdPair(emit, type, {low, high});
}

}  // namespace

ir::Value* readBitField(Emitter& emit, ir::Value* address, const Type* type, BitField field) {
  if (!type->isInt128()) return readWord(emit, address, type, field, irType(type));
  ir::Value* low = readWord(emit, address, type, lowWord(field), ir::i64);
  if (field.width <= wordBits) return holdExtended(emit, type, low);
  return holdPair(emit, type, {low, readWord(emit, address, type, highWord(field), ir::i64)});
}

void writeBitField(Emitter& emit, ir::Value* address, const Type* type, BitField field, ir::Value* value) {
  if (!type->isInt128()) return writeWord(emit, address, type, field, value);
  Pair words = loadPair(emit, {value, type});
  writeWord(emit, address, type, lowWord(field), words.first);
  if (field.width > wordBits) writeWord(emit, address, type, highWord(field), words.second);
}

ir::Value* narrowToBitField(Emitter& emit, const Type* type, BitField field, ir::Value* value) {
  auto narrow = [&](ir::Value* word, int width) { return extract(emit.builder, word, 0, width, type->isSigned()); };
  if (!type->isInt128()) return narrow(value, field.width);
  Pair words = loadPair(emit, {value, type});
  if (field.width <= wordBits) return holdExtended(emit, type, narrow(words.first, field.width));
  return holdPair(emit, type, {words.first, narrow(words.second, field.width - wordBits)});
}

}  // namespace frontend
