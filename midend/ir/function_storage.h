#pragma once

#include <deque>
#include <memory_resource>
#include <optional>
#include <unordered_map>

#include "midend/ir/function.h"
#include "support/graph/graph.h"

/// The memory behind a Function. Only the files that implement that class include this.
namespace ir {

/// Identifies a constant by type and bits, or a symbol's address by the symbol.
struct LeafKey {
  Type type;
  int64_t bits = 0;
  const Symbol* symbol = nullptr;
  uint64_t highBits = 0;

  static LeafKey of(const Value& leaf) {
    return {leaf.type, leaf.immediate(), leaf.is(Op::Symbol) ? leaf.symbol : nullptr,
            leaf.is(Op::WideConst) ? leaf.highBits : 0};
  }
  bool operator==(const LeafKey&) const = default;
};

struct LeafHash {
  size_t operator()(const LeafKey& key) const noexcept {
    return static_cast<size_t>(key.bits) * 31 + key.highBits + key.type.bits() + std::hash<const Symbol*>()(key.symbol);
  }
};

struct Function::Storage {
  using Arena = std::pmr::monotonic_buffer_resource;

  /// Holds the values and their arrays. Nothing in it is freed until Function::compact() replaces the whole.
  std::unique_ptr<Arena> arena = std::make_unique<Arena>();
  size_t valuesInArena = 0;  ///< Erased ones included.
  /// Blocks and their edges lie together, so that a walk of the graph touches little memory.
  Arena blockArena;
  std::pmr::deque<Block> blocks{&blockArena};
  /// The graph as normalize() left it, until a block or an edge changes. Most passes change neither.
  std::optional<support::Graph> normalGraph;
  std::unordered_map<LeafKey, Value*, LeafHash> leaves;
  // The same leaves, in lists that are quick to walk.
  std::vector<Value*> constants;
  std::vector<Value*> symbols;
};

}  // namespace ir
