#include "midend/vector/block_tree.h"

#include <algorithm>

#include "midend/analysis/cost.h"
#include "midend/analysis/dependence.h"
#include "midend/analysis/purity.h"
#include "midend/ir/evaluate.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxDepth = 12;
constexpr size_t maxNodes = 64;
constexpr size_t maxTerms = 6;
constexpr unsigned insertCost = 2;

bool areAllOne(const Lanes& lanes) {
  return std::ranges::count(lanes, lanes[0]) == std::ssize(lanes);
}

bool clearsUpperBits(const Value* value) {
  return value->is(Op::ZExt) && value->operand(0)->is(Op::Trunc) && value->operand(0)->operand(0)->type == value->type;
}

/// Lanes keep their width, so cutting a value short and extending it again is an AND there.
Op laneOpOf(const Value* value) {
  return clearsUpperBits(value) ? Op::And : value->op;
}

/// The operands, or all the terms of a longer sum. Where their order is free, like ones get the same place.
std::vector<Value*> termsOf(const Value* value) {
  if (clearsUpperBits(value)) {
    auto mask = static_cast<int64_t>(asUnsigned(value->operand(0)->type, -1));
    return {value->operand(0)->operand(0), value->block->function.constant(value->type, mask)};
  }
  std::vector<Value*> terms;
  for (Value* operand : value->operands()) terms.push_back(operand);
  for (size_t i = 0; isAssociative(value->op) && i < terms.size() && terms.size() < maxTerms;) {
    const Value* term = terms[i];
    if (term->is(value->op) && term->hasOneUse() && term->block == value->block) {
      terms[i] = term->operand(0);
      terms.push_back(term->operand(1));
    } else {
      ++i;
    }
  }
  if (isCommutative(value->op)) std::ranges::stable_sort(terms, std::greater(), &Value::op);
  return terms;
}

}  // namespace

Value* emitGathered(Builder& builder, const Lanes& lanes) {
  Type type = lanes[0]->type.withLanes(lanes.size());
  Value* vector =
      lanes[0]->isConstant() ? builder.constant(type, lanes[0]->bits()) : builder.make(Op::Splat, type, {lanes[0]});
  for (int64_t lane = 1; lane < std::ssize(lanes); ++lane) {
    if (lanes[lane] != lanes[0]) vector = builder.make(Op::Insert, type, {vector, lanes[lane]}, lane);
  }
  return vector;
}

BlockTree::BlockTree(const Lanes& results, const Block* block, const Loop* loop, const Lanes& phis,
                     const TargetFacts& target)
    : block_(block), loop_(loop), phis_(phis), target_(target), root_(nodeFor(results, 0)) {}

BlockTree::Node* BlockTree::nodeFor(const Lanes& lanes, unsigned depth) {
  auto [entry, isNew] = nodes_.try_emplace(lanes, Node{lanes});
  Node& node = entry->second;
  if (!isNew) return &node;
  if (lanes == phis_) {
    node.kind = Kind::Phis;
    node.readsPhis = true;
    return &node;
  }
  bool mayGrow = depth < maxDepth && nodes_.size() < maxNodes && areAlike(lanes);
  if (mayGrow && (isPlainAccess(lanes[0]) ? matchLoads(node, depth) : matchOperation(node, depth))) return &node;
  gathered_.insert(lanes.begin(), lanes.end());
  vectorCost_ += costOfGathering(lanes);
  return &node;
}

bool BlockTree::areAlike(const Lanes& lanes) const {
  return !areAllOne(lanes) && std::ranges::all_of(lanes, [&](const Value* value) {
    return value->block == block_ && isSameOperation(value, lanes[0]);
  });
}

/// What the loop does not change is put together before it.
unsigned BlockTree::costOfGathering(const Lanes& lanes) const {
  if (loop_ && std::ranges::none_of(lanes, [&](const Value* value) { return loop_->defines(value); })) return 0;
  return areAllOne(lanes) ? 1 : insertCost * lanes.size();
}

/// Loads of neighbouring elements, in any order.
bool BlockTree::matchLoads(Node& node, unsigned depth) {
  std::vector<int64_t> offsets;
  for (const Value* load : node.lanes) {
    std::optional<int64_t> offset = constantDistance(node.lanes[0]->operand(0), load->operand(0));
    if (!offset || !isPlainAccess(load)) return false;
    offsets.push_back(*offset);
  }
  int64_t bytes = node.lanes[0]->type.bytes();
  int64_t lowest = std::ranges::min(offsets);
  Lanes inOrder(node.lanes.size());
  for (size_t lane = 0; lane < offsets.size(); ++lane) {
    int64_t element = (offsets[lane] - lowest) / bytes;
    if (offsets[lane] % bytes != 0 || element >= std::ssize(inOrder) || inOrder[element]) return false;
    inOrder[element] = node.lanes[lane];
    node.order |= element << 4 * lane;
  }
  ++vectorCost_;
  node.kind = inOrder == node.lanes ? Kind::Load : Kind::Shuffle;
  if (node.kind == Kind::Load) loads_.insert(loads_.end(), inOrder.begin(), inOrder.end());
  if (node.kind == Kind::Shuffle) node.operands = {nodeFor(inOrder, depth)};
  return true;
}

bool BlockTree::matchOperation(Node& node, unsigned depth) {
  const Value* first = node.lanes[0];
  Op op = laneOpOf(first);
  bool keepsWidth = (op == Op::SiToFp || op == Op::FpToSi) && first->operand(0)->type.bits() == first->type.bits();
  if ((!isBinary(op) && !isUnary(op) && !keepsWidth) || infoOf(op).result == TypeRule::Word) return false;
  if (!target_.canSelect(op, termsOf(first)[0]->type.withLanes(node.lanes.size()))) return false;
  std::vector<Lanes> columns(termsOf(first).size());
  for (const Value* value : node.lanes) {
    std::vector<Value*> terms = termsOf(value);
    if (terms.size() != columns.size()) return false;
    for (size_t i = 0; i < terms.size(); ++i) columns[i].push_back(terms[i]);
  }
  if (isShift(op) && !(areAllOne(columns[1]) && columns[1][0]->isConstant())) return false;
  node.kind = Kind::Operation;
  for (const Lanes& column : columns) {
    node.readsPhis |= node.operands.emplace_back(nodeFor(column, depth + 1))->readsPhis;
  }
  multipliesPhis_ |= op == Op::Mul && node.readsPhis;
  unsigned cost = 0;
  for (const Value* value : node.lanes) cost = std::max(cost, costInLanes(value));
  vectorCost_ += cost * std::max<unsigned>(columns.size() - 1, 1);
  return true;
}

std::unordered_set<const Value*> BlockTree::freedWithout(const Lanes& users) const {
  constexpr unsigned maxUses = 8;
  std::unordered_set<const Value*> freed(users.begin(), users.end());
  auto isFree = [&](const Value* value) {
    unsigned uses = 0;
    for (const Use* use : value->uses()) {
      if (++uses > maxUses || !freed.contains(use->user)) return false;
    }
    return value->block == block_ && !gathered_.contains(value) && !hasSideEffects(value) && !value->is(Op::Phi);
  };
  for (std::vector<const Value*> pending(users.begin(), users.end()); !pending.empty();) {
    const Value* user = pending.back();
    pending.pop_back();
    for (const Value* operand : user->operands()) {
      if (operand->type != ptr && isFree(operand) && freed.insert(operand).second) pending.push_back(operand);
    }
  }
  return freed;
}

Value* BlockTree::build(Builder& builder, Value* vectorOfPhis) {
  if (auto phis = nodes_.find(phis_); phis != nodes_.end()) phis->second.vector = vectorOfPhis;
  return build(*root_, builder);
}

Value* BlockTree::build(Node& node, Builder& builder) {
  if (node.vector) return node.vector;
  const Value* first = node.lanes[0];
  Type type = first->type.withLanes(node.lanes.size());
  if (node.kind == Kind::Gathered) return node.vector = emitGathered(builder, node.lanes);
  if (node.kind == Kind::Load) return node.vector = builder.load(type, first->operand(0));
  Value* result = build(*node.operands[0], builder);
  if (node.kind == Kind::Shuffle) return node.vector = builder.make(Op::Shuffle, type, {result}, node.order);
  if (node.operands.size() == 1) result = builder.convert(first->op, result, type);
  for (Node* operand : std::span(node.operands).subspan(1)) {
    result = builder.binary(laneOpOf(first), result, build(*operand, builder));
  }
  return node.vector = result;
}

}  // namespace midend
