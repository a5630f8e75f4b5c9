#include "midend/vector/vectorize_block.h"

#include <algorithm>
#include <array>
#include <utility>

#include "midend/analysis/alias.h"
#include "midend/analysis/dependence.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/ir/builder.h"
#include "midend/utils/cfg.h"

namespace midend {
namespace {

using namespace ir;

/// One value for each lane.
using Lanes = std::vector<Value*>;

constexpr unsigned vectorBytes = 16;
constexpr unsigned maxWindow = 96;
constexpr unsigned maxDepth = 8;

Lanes operandsOf(const Lanes& lanes, unsigned index) {
  Lanes operands;
  for (const Value* value : lanes) operands.push_back(value->operand(index));
  return operands;
}

bool areAllOne(const Lanes& lanes) {
  return std::ranges::count(lanes, lanes[0]) == std::ssize(lanes);
}

/// The stores from `first` on that fill one vector from its address up; or none.
Lanes storesFrom(Value* first) {
  Type type = accessType(first);
  Lanes stores(vectorBytes / type.bytes());
  unsigned searched = 0;
  for (Value* at = first; at && ++searched <= maxWindow; at = at->next) {
    if (!at->is(Op::Store) || !isPlainAccess(at) || accessType(at) != type) continue;
    int64_t offset = constantDistance(first->operand(0), at->operand(0)).value_or(-1);
    if (offset < 0 || offset >= vectorBytes || offset % type.bytes() != 0) continue;
    if (std::exchange(stores[offset / type.bytes()], at) != nullptr) return {};
    if (std::ranges::count(stores, nullptr) == 0) return stores;
  }
  return {};
}

class Group {
 public:
  Group(Lanes stores, const TargetFacts& target)
      : stores_(std::move(stores)), last_(std::ranges::max(stores_, &Value::comesBefore)), target_(target) {}

  bool canBeVectorised(AliasAnalysis& alias) {
    if (!match(operandsOf(stores_, 1), 0) || loads_.empty()) return false;
    auto canSink = [&](const Value* access) { return canSinkToLast(access, alias); };
    return std::ranges::all_of(loads_, canSink) && std::ranges::all_of(stores_, canSink);
  }

  void vectorise() {
    Builder builder(last_);
    builder.store(stores_[0]->operand(0), build(operandsOf(stores_, 1), builder));
    for (Value* store : stores_) {
      std::array operands{store->operand(0), store->operand(1)};
      store->erase();
      std::ranges::for_each(operands, eraseIfDead);
    }
  }

 private:
  Type vectorOf(const Value* scalar) const { return scalar->type.withLanes(stores_.size()); }

  /// Also gathers the loads.
  bool match(const Lanes& lanes, unsigned depth) {
    if (areAllOne(lanes)) return true;
    const Value* first = lanes[0];
    auto isAlike = [&](const Value* value) {
      return value->block == last_->block && value->hasOneUse() && isSameOperation(value, first);
    };
    if (depth == maxDepth || !std::ranges::all_of(lanes, isAlike)) return false;
    if (isPlainAccess(first)) {
      loads_.insert(loads_.end(), lanes.begin(), lanes.end());
      for (int64_t lane = 1; lane < std::ssize(lanes); ++lane) {
        if (constantDistance(first->operand(0), lanes[lane]->operand(0)) != lane * first->type.bytes()) return false;
      }
      return true;
    }
    bool hasVectorForm = (isBinary(first->op) || isUnary(first->op)) && infoOf(first->op).result != TypeRule::Word;
    if (!hasVectorForm || !target_.canSelect(first->op, vectorOf(first))) return false;
    if (isShift(first->op) && !(areAllOne(operandsOf(lanes, 1)) && first->operand(1)->isConstant())) return false;
    for (unsigned index = 0; index < first->operandCount(); ++index) {
      if (!match(operandsOf(lanes, index), depth + 1)) return false;
    }
    return true;
  }

  /// All the loads, and then the stores, will run where the last store stands.
  bool canSinkToLast(const Value* access, AliasAnalysis& alias) const {
    unsigned passed = 0;
    for (const Value* other = access; other != last_;) {
      other = other->next;
      if (isBarrier(other) || ++passed > 2 * maxWindow) return false;
      if (std::ranges::count(stores_, other) > 0) continue;
      if (alias.mayWrite(other, rangeOf(access)) || (access->is(Op::Store) && alias.mayRead(other, rangeOf(access)))) {
        return false;
      }
    }
    return true;
  }

  Value* build(const Lanes& lanes, Builder& builder) const {
    Value* first = lanes[0];
    Type type = vectorOf(first);
    if (areAllOne(lanes)) {
      return first->isConstant() ? builder.constant(type, first->bits()) : builder.make(Op::Splat, type, {first});
    }
    if (first->is(Op::Load)) return builder.load(type, first->operand(0));
    Value* left = build(operandsOf(lanes, 0), builder);
    return isUnary(first->op) ? builder.unary(first->op, left)
                              : builder.binary(first->op, left, build(operandsOf(lanes, 1), builder));
  }

  Lanes stores_;
  Value* last_;
  const TargetFacts& target_;
  std::vector<const Value*> loads_;
};

bool mayStartGroup(const Value* instruction) {
  if (!instruction->is(Op::Store) || !isPlainAccess(instruction) || !instruction->operand(1)->isInstruction()) {
    return false;
  }
  Type type = accessType(instruction);
  return type == i32 || type == f32 || type == f64;
}

}  // namespace

bool vectorizeBlocks(Function& function, Context& context) {
  if (context.target.vectorBytes == 0) return false;
  std::vector<Value*> firsts;
  for (const Block* block : function.blocks()) {
    for (Value* instruction : block->instructions()) {
      if (mayStartGroup(instruction)) firsts.push_back(instruction);
    }
  }
  AliasAnalysis alias(function);
  unsigned made = 0;
  for (Value* first : firsts) {
    Lanes stores = first->isErased() ? Lanes() : storesFrom(first);
    if (stores.empty()) continue;
    Group group(std::move(stores), context.target);
    if (!group.canBeVectorised(alias)) continue;
    group.vectorise();
    ++made;
  }
  context.count("vectorize-block.group", made);
  return made > 0;
}

}  // namespace midend
