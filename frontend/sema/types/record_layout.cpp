#include "frontend/sema/types/record_layout.h"

#include <algorithm>
#include <bit>

namespace frontend {
namespace {

uint64_t roundUp(uint64_t size, uint64_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

bool sharesStorage(const Member& member) {
  return member.isBitField && member.bits.width != 0;
}

}  // namespace

uint32_t RecordLayout::limited(uint32_t alignment) const {
  return rules_.packing == 0 ? alignment : std::min(alignment, rules_.packing);
}

void RecordLayout::add(Member member, uint32_t requested, bool isPacked) {
  isPacked |= rules_.isPacked;
  uint64_t start = record_.isUnion ? 0 : endBit_;
  if (member.isBitField) {
    start = placeBitField(member, start, requested, isPacked);
    uint8_t width = member.bits.width;
    member.isLikeInteger = record_.isUnion || (std::has_single_bit(width) && start % width == 0 && !isPacked);
  } else {
    member.alignment = limited(std::max(isPacked ? 1 : member.type->alignment(), requested));
    start = roundUp(start, 8 * uint64_t{member.alignment});
  }
  member.offset = start / 8;
  endBit_ = std::max(endBit_, start + (member.isBitField ? member.bits.width : 8 * member.type->size()));
  if (!member.isPadding() || rules_.unnamedBitFieldsAlign) {
    record_.alignment = std::max(record_.alignment, member.alignment);
  }
  firstBits_.push_back(start);
  record_.members.push_back(member);
}

uint64_t RecordLayout::placeBitField(Member& member, uint64_t start, uint32_t requested, bool isPacked) const {
  uint32_t natural = member.type->alignment();
  uint64_t unit = 8 * uint64_t{natural};
  if (member.bits.width == 0) {
    member.alignment = std::max(natural, requested);
    return roundUp(start, 8 * uint64_t{member.alignment});
  }
  member.alignment = limited(std::max(isPacked && rules_.packing == 0 ? 1 : natural, requested));
  if (requested != 0) start = roundUp(start, 8 * uint64_t{limited(requested)});
  // It may not span more units of its type's alignment than the type itself does.
  bool straddles = roundUp(start % unit + member.bits.width, unit) > 8 * member.type->size();
  return straddles && !isPacked && rules_.packing == 0 ? roundUp(start, unit) : start;
}

void RecordLayout::finish(uint32_t requested) {
  record_.alignment = std::max(record_.alignment, requested);
  record_.size = roundUp(bytesSoFar(), record_.alignment);
  const std::vector<Member>& members = record_.members;
  for (size_t first = 0, end = 0; first < members.size(); first = std::max(end, first + 1)) {
    end = first;
    while (end < members.size() && sharesStorage(members[end])) ++end;
    chooseStorage(first, end);
  }
}

/// Neighbouring bit-fields may be read and written together, but another thread may be using the members around them.
/// Each goes through a unit of its declared type if that stays within the run, and else through a smaller one.
void RecordLayout::chooseStorage(size_t first, size_t end) {
  if (first == end) return;
  uint64_t low = firstBits_[first] / 8;
  uint64_t high = end == firstBits_.size() || record_.isUnion ? record_.size : firstBits_[end] / 8;
  for (size_t index = first; index < end; ++index) {
    Member& member = record_.members[index];
    uint64_t firstByte = firstBits_[index] / 8;
    uint64_t endByte = (firstBits_[index] + member.bits.width + 7) / 8;
    member.offset = firstByte;
    uint64_t bytes = endByte - firstByte;
    for (uint64_t size : {member.type->size(), uint64_t{1}, uint64_t{2}, uint64_t{4}, uint64_t{8}}) {
      uint64_t start = firstByte / size * size;
      if (start < low || start + size > high || start + size < endByte) continue;
      member.offset = start;
      bytes = size;
      break;
    }
    member.bits.storageBytes = static_cast<uint8_t>(bytes);
    member.bits.shift = static_cast<uint8_t>(firstBits_[index] - 8 * member.offset);
  }
}

}  // namespace frontend
