#pragma once

#include <unordered_map>
#include <vector>

#include "midend/ir/function.h"

namespace midend {
class Dominators;
class Ranges;

/// Finds the constant that can move from a subscript into its address's offset.
///
/// A 32-bit `x + c` is extended after the addition, so `c` may move only if the sum does not wrap. That the source did
/// not overflow is no proof: `p[a + (b - 1)]` has become `p[(a + b) - 1]`. There are three proofs:
///
/// - the range of `x`;
/// - an object that is too small for a subscript near either end of `int`;
/// - a neighbour `x + d` that is surely accessed too, and so lies at the same end. Then `c - d` moves.
class SubscriptSplitter {
 public:
  /// The subscript is `variable + base`, in its own type, and then plus `moved`.
  struct Split {
    ir::Value* variable;
    int64_t base = 0;
    int64_t moved = 0;
  };

  SubscriptSplitter(const ir::Function& function, const Dominators& dominators, const Ranges& ranges);

  /// The subscript must not be a constant.
  Split split(const ir::Value* address, unsigned position) const;

 private:
  /// An access with the subscript `x + constant`.
  struct Neighbour {
    const ir::Block* block;
    unsigned stretch;
    int64_t constant;
  };

  void noteAccess(const ir::Value* access, unsigned stretch);
  const Neighbour* neighbourOf(const ir::Value* address, const ir::Value* variable) const;
  bool isInSmallObject(const ir::Value* address, unsigned position) const;

  const ir::Function& function_;
  const Dominators& dominators_;
  const Ranges& ranges_;
  /// By the id of an address. A stretch is a part of a block that is either run to its end, or not at all.
  std::vector<unsigned> stretchOf_;
  std::unordered_map<const ir::Value*, std::vector<Neighbour>> neighbours_;  ///< By `x`.
};

/// Whether nothing but plain loads and stores uses the address, and only as their address.
bool isOnlyAccessed(const ir::Value* address);

}  // namespace midend
