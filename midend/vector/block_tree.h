#pragma once

#include <map>
#include <unordered_set>

#include "midend/analysis/loops.h"
#include "midend/ir/builder.h"
#include "midend/ir/target_facts.h"

namespace midend {

/// One value for each lane. A value may fill several.
using Lanes = std::vector<ir::Value*>;

/// How like computations in one block can be done in the lanes of vectors. It grows from their results towards their
/// operands, for as long as the lanes stay alike.
class BlockTree {
 public:
  /// `loop` is the innermost one around the block, or null. `phis` are in a vector already; there may be none.
  BlockTree(const Lanes& results, const ir::Block* block, const Loop* loop, const Lanes& phis,
            const ir::TargetFacts& target);

  /// The loads that become vector loads.
  const std::vector<const ir::Value*>& loads() const { return loads_; }
  unsigned vectorCost() const { return vectorCost_; }
  /// Whether the scalar is put into a lane as it is.
  bool gathers(const ir::Value* value) const { return gathered_.contains(value); }
  /// Whether the phis go through an integer multiplication, which takes much longer in lanes on some processors.
  bool multipliesPhis() const { return multipliesPhis_; }
  /// The block's instructions that nothing needs once the vector code has replaced these users of the results.
  std::unordered_set<const ir::Value*> freedWithout(const Lanes& users) const;

  /// Builds the vector of the results.
  ir::Value* build(ir::Builder& builder, ir::Value* vectorOfPhis);

 private:
  enum class Kind : uint8_t { Phis, Gathered, Load, Shuffle, Operation };
  struct Node {
    Lanes lanes;
    Kind kind = Kind::Gathered;
    std::vector<Node*> operands{};  ///< An associative operation may have more than two.
    int64_t order = 0;              ///< Of a Shuffle.
    bool readsPhis = false;
    ir::Value* vector = nullptr;
  };

  Node* nodeFor(const Lanes& lanes, unsigned depth);
  bool areAlike(const Lanes& lanes) const;
  bool matchLoads(Node& node, unsigned depth);
  bool matchOperation(Node& node, unsigned depth);
  unsigned costOfGathering(const Lanes& lanes) const;
  ir::Value* build(Node& node, ir::Builder& builder);

  const ir::Block* block_;
  const Loop* loop_;
  const Lanes& phis_;
  const ir::TargetFacts& target_;
  std::map<Lanes, Node> nodes_;
  std::vector<const ir::Value*> loads_;
  std::unordered_set<const ir::Value*> gathered_;
  unsigned vectorCost_ = 0;
  bool multipliesPhis_ = false;
  Node* root_;
};

/// A vector of the values, put together lane by lane.
ir::Value* emitGathered(ir::Builder& builder, const Lanes& lanes);

}  // namespace midend
