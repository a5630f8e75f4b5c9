#pragma once

#include <cstdint>
#include <memory_resource>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace frontend {

/// An identifier. There is one Name for each spelling, so names compare by address and index tables by id.
struct Name {
  std::string_view text;
  uint32_t id = 0;
};

class NameTable {
 public:
  /// `text` must outlive the table. Ids count from 0 in order of first appearance.
  const Name* intern(std::string_view text) {
    return &names_.try_emplace(text, Name{text, static_cast<uint32_t>(names_.size())}).first->second;
  }

 private:
  std::pmr::monotonic_buffer_resource memory_;
  std::pmr::unordered_map<std::string_view, Name> names_{&memory_};
};

/// Maps names to values through nested scopes, in constant time for each operation.
template <typename T>
class ScopedTable {
 public:
  struct Binding {
    const Name* name;
    T value;
    uint32_t hidden;  ///< One more than the index of the binding that this one hides, or 0.
  };

  void open() { scopeStarts_.push_back(bindings_.size()); }

  void close() {
    for (; bindings_.size() > scopeStarts_.back(); bindings_.pop_back()) {
      innermost_[bindings_.back().name->id] = bindings_.back().hidden;
    }
    scopeStarts_.pop_back();
  }

  void bind(const Name* name, T value) {
    if (name->id >= innermost_.size()) innermost_.resize(2 * name->id + 1);
    bindings_.push_back({name, value, innermost_[name->id]});
    innermost_[name->id] = bindings_.size();
  }

  /// These two give T{} for a name that has no such binding.
  T find(const Name* name) const { return slot(name) == 0 ? T{} : bindings_[slot(name) - 1].value; }
  T findInCurrentScope(const Name* name) const { return slot(name) > scopeStarts_.back() ? find(name) : T{}; }

  /// Everything in scope, outermost first.
  const std::vector<Binding>& bindings() const { return bindings_; }
  std::vector<Binding> currentScope() const { return {bindings_.begin() + scopeStarts_.back(), bindings_.end()}; }

 private:
  uint32_t slot(const Name* name) const { return name->id < innermost_.size() ? innermost_[name->id] : 0; }

  std::vector<Binding> bindings_;
  std::vector<uint32_t> innermost_;
  std::vector<size_t> scopeStarts_{0};
};

}  // namespace frontend
