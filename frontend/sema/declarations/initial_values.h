#pragma once

#include <map>

#include "frontend/ast/arena.h"
#include "frontend/ast/symbol.h"

namespace frontend {

/// The values of one initialiser so far. A later one replaces any that it overlaps.
class InitialValues {
 public:
  void put(const InitialValue& value) {
    eraseBits(value.firstBit(), value.endBit());
    values_.emplace_hint(values_.end(), value.firstBit(), value);
    nonZeroCount_ += value.expr || value.bits != 0;
  }

  /// Forgets earlier values in these bytes, which a designator has led back to.
  void erase(uint64_t offset, uint64_t size) { eraseBits(8 * offset, 8 * (offset + size)); }

  bool hasAnyFrom(uint64_t offset) const { return !values_.empty() && values_.rbegin()->second.end() > offset; }
  /// How many values other than zero have ever been put.
  uint64_t nonZeroCount() const { return nonZeroCount_; }

  std::span<InitialValue> inOrder(Arena& arena) const {
    std::span<InitialValue> all = arena.array<InitialValue>(values_.size());
    std::ranges::transform(values_, all.begin(), [](const auto& entry) { return entry.second; });
    return all;
  }

 private:
  void eraseBits(uint64_t firstBit, uint64_t endBit) {
    if (values_.empty() || values_.rbegin()->second.endBit() <= firstBit || firstBit >= endBit) return;
    auto first = values_.lower_bound(firstBit);
    if (first != values_.begin() && std::prev(first)->second.endBit() > firstBit) --first;
    values_.erase(first, values_.lower_bound(endBit));
  }

  std::multimap<uint64_t, InitialValue> values_;  ///< By first bit, which an empty struct shares with what follows.
  uint64_t nonZeroCount_ = 0;
};

}  // namespace frontend
