#include "midend/vector/vectorize_block.h"

#include <algorithm>
#include <array>
#include <utility>

#include "midend/analysis/cost.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/loop/analyses.h"
#include "midend/loop/building.h"
#include "midend/utils/cfg.h"
#include "midend/vector/block_tree.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned minVectorBytes = 16;
constexpr unsigned maxWindow = 128;
constexpr size_t maxPhis = 32;

bool fillsLanes(Type type) {
  return type == i32 || type == i64 || type == f32 || type == f64;
}

/// The stores from `first` on that fill so many bytes from its address up; or none.
Lanes storesFrom(Value* first, int64_t bytes) {
  Type type = accessType(first);
  Lanes stores(bytes / type.bytes());
  unsigned searched = 0;
  for (Value* at = first; at && ++searched <= maxWindow; at = at->next) {
    if (!at->is(Op::Store) || !isPlainAccess(at) || accessType(at) != type) continue;
    int64_t offset = constantDistance(first->operand(0), at->operand(0)).value_or(-1);
    if (offset < 0 || offset >= bytes || offset % type.bytes() != 0) continue;
    if (std::exchange(stores[offset / type.bytes()], at) != nullptr) return {};
    if (std::ranges::count(stores, nullptr) == 0) return stores;
  }
  return {};
}

unsigned totalCost(const std::unordered_set<const Value*>& instructions) {
  unsigned cost = 0;
  for (const Value* instruction : instructions) cost += costOf(instruction);
  return cost;
}

class BlockVectoriser {
 public:
  BlockVectoriser(Function& function, const TargetFacts& target)
      : target_(target), loops_(function), alias_(function) {}

  const Loops& loops() const { return loops_; }

  /// All the loads, and then the stores, will run where the last store stands.
  bool tryStores(const Lanes& stores) {
    Value* last = std::ranges::max(stores, &Value::comesBefore);
    Lanes values;
    for (const Value* store : stores) values.push_back(store->operand(1));
    Lanes noPhis;
    BlockTree tree(values, last->block, loops_.loopOf(last->block), noPhis, target_);
    auto canWait = [&](const Value* access) { return canSink(access, last, stores); };
    // A plain copy gains little, and its load would have to wait if narrow stores have just written there.
    bool isCopy = tree.loads().size() == stores.size() && tree.vectorCost() == 1;
    if (tree.loads().empty() || tree.vectorCost() + 1 >= totalCost(tree.freedWithout(stores)) ||
        (isCopy && stores.size() == 2) || !std::ranges::all_of(tree.loads(), canWait) ||
        !std::ranges::all_of(stores, canWait)) {
      return false;
    }
    Builder builder(last);
    builder.store(stores[0]->operand(0), tree.build(builder, nullptr));
    for (Value* store : stores) {
      std::array operands{store->operand(0), store->operand(1)};
      store->erase();
      std::ranges::for_each(operands, eraseIfDead);
    }
    return true;
  }

  /// Tries the header's phis in groups as they come, the largest first. Returns how many groups it made.
  unsigned tryPhis(Loop& loop) {
    std::optional<CountedLoop> counted = loop.blocks.size() == 2 ? asPlainCounted(loop) : std::nullopt;
    if (!counted || !counted->exit->onlyPredecessor() || counted->exit->hasPhis()) return 0;
    Lanes phis;
    for (Value* phi : loop.header->phis()) {
      if (fillsLanes(phi->type) && !asInduction(phi, loop) && phis.size() < maxPhis) phis.push_back(phi);
    }
    std::ranges::stable_sort(phis, {}, [](const Value* phi) { return phi->type.element; });
    unsigned made = 0;
    for (std::span<Value* const> rest = phis; !rest.empty();) {
      size_t taken = tryLeadingPhis(rest, *counted);
      made += taken > 0 ? 1 : 0;
      rest = rest.subspan(std::max<size_t>(taken, 1));
    }
    if (made > 0) hideFromDebugger(loop);
    return made;
  }

 private:
  /// Three values, such as x, y and z, take four lanes.
  size_t tryLeadingPhis(std::span<Value* const> phis, const CountedLoop& counted) {
    Type type = phis[0]->type;
    auto alike = static_cast<size_t>(std::ranges::count(phis, type, &Value::type));
    for (unsigned bytes = target_.vectorBytes; bytes >= minVectorBytes; bytes /= 2) {
      size_t lanes = bytes / type.bytes();
      size_t taken = std::min(alike, lanes);
      Lanes group(phis.begin(), phis.begin() + static_cast<ptrdiff_t>(taken));
      group.resize(lanes, group.back());
      if (2 * taken > lanes && tryPhiGroup(group, counted)) return taken;
    }
    return 0;
  }

  bool tryPhiGroup(const Lanes& phis, const CountedLoop& counted) {
    const Loop& loop = *counted.loop;
    Lanes starts;
    Lanes nexts;
    for (const Value* phi : phis) {
      starts.push_back(phi->incomingFrom(loop.preheader()));
      nexts.push_back(phi->incomingFrom(counted.body));
    }
    BlockTree tree(nexts, counted.body, &loop, phis, target_);
    std::unordered_set<const Value*> freed = tree.freedWithout(phis);
    auto isStillNeeded = [&](const Value* phi) {
      for (const Use* use : phi->uses()) {
        if (loop.defines(use->user) && (use->user->is(Op::Phi) || !freed.contains(use->user))) return true;
      }
      return tree.gathers(phi);
    };
    Value* end = counted.body->terminator();
    auto canWait = [&](const Value* load) { return canSink(load, end, {}); };
    // Packing and unpacking round the loop must be paid for too.
    if (tree.multipliesPhis() || 3 * (tree.vectorCost() + 1) > 2 * totalCost(freed) ||
        std::ranges::any_of(phis, isStillNeeded) || !std::ranges::all_of(tree.loads(), canWait)) {
      return false;
    }
    Builder before(loop.preheader()->terminator());
    Value* vector = Builder(loop.header).phi(phis[0]->type.withLanes(phis.size()));
    vector->addIncoming(emitGathered(before, starts), loop.preheader());
    Builder body(end);
    vector->addIncoming(tree.build(body, vector), counted.body);
    Builder after(counted.exit->first());
    for (int64_t lane = 0; lane < std::ssize(phis); ++lane) {
      if (!phis[lane]->isErased()) phis[lane]->replaceWith(after.make(Op::Extract, phis[lane]->type, {vector}, lane));
    }
    std::ranges::for_each(nexts, eraseIfDead);
    return true;
  }

  bool canSink(const Value* access, const Value* last, const Lanes& companions) {
    unsigned passed = 0;
    for (const Value* other = access; other != last;) {
      other = other->next;
      if (isBarrier(other) || ++passed > 2 * maxWindow) return false;
      if (std::ranges::count(companions, other) > 0) continue;
      MemoryRange range = rangeOf(access);
      if (alias_.mayWrite(other, range) || (access->is(Op::Store) && alias_.mayRead(other, range))) return false;
    }
    return true;
  }

  const TargetFacts& target_;
  Loops loops_;
  AliasAnalysis alias_;
};

bool mayStartGroup(const Value* instruction) {
  return instruction->is(Op::Store) && isPlainAccess(instruction) && instruction->operand(1)->isInstruction() &&
         fillsLanes(accessType(instruction));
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
  if (firsts.size() < 2 && !hasCycle(function)) return false;
  BlockVectoriser vectoriser(function, context.target);
  unsigned ofStores = 0;
  for (Value* first : firsts) {
    for (unsigned bytes = context.target.vectorBytes; bytes >= minVectorBytes && !first->isErased(); bytes /= 2) {
      Lanes stores = storesFrom(first, bytes);
      if (!stores.empty() && vectoriser.tryStores(stores)) ++ofStores;
    }
  }
  unsigned ofPhis = 0;
  for (Loop* loop : vectoriser.loops().innerFirst()) ofPhis += vectoriser.tryPhis(*loop);
  context.count("vectorize-block.group", ofStores);
  context.count("vectorize-block.phis", ofPhis);
  return ofStores + ofPhis > 0;
}

}  // namespace midend
