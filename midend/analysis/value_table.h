#pragma once

#include <vector>

#include "midend/ir/function.h"

namespace midend {

/// A side table by value id that grows to cover values made after it.
template <typename Entry>
class ValueTable {
 public:
  explicit ValueTable(const ir::Function& function, Entry blank = Entry())
      : entries_(function.valueCount(), blank), blank_(blank) {}

  /// The reference lasts until the table next grows.
  Entry& operator[](const ir::Value* value) {
    if (value->id >= entries_.size()) entries_.resize(value->id + value->id / 2 + 1, blank_);
    return entries_[value->id];
  }
  const Entry& get(const ir::Value* value) const { return value->id < entries_.size() ? entries_[value->id] : blank_; }

 private:
  std::vector<Entry> entries_;
  Entry blank_;
};

}  // namespace midend
