#include "midend/scalar/merge_arms.h"

#include <algorithm>

#include "midend/analysis/loops.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/utils/cfg.h"
#include "midend/utils/clone.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned windowSize = 16;
constexpr size_t maxArms = 16;

/// The first instructions of an arm that could run before it instead, if their operands did.
std::vector<Value*> movableStart(const Block* arm) {
  std::vector<Value*> movable;
  for (Value* instruction : LinkedRange(arm->firstNonPhi())) {
    if (hasSideEffects(instruction) || movable.size() == windowSize) break;
    if (isPure(instruction) || instruction->is(Op::Load)) movable.push_back(instruction);
  }
  return movable;
}

/// A loop's header does not count, since it keeps only its test.
bool hasTwoOwnArms(const Block* head) {
  const Value* branch = head->terminator();
  return branch->is(Op::Branch) && branch->successor(0) != branch->successor(1) &&
         branch->successor(0)->onlyPredecessor() && branch->successor(1)->onlyPredecessor() && !isCycleHeader(head);
}

unsigned hoistCommonStart(Value* branch) {
  std::vector<Value*> others = movableStart(branch->successor(1));
  unsigned hoisted = 0;
  for (Value* instruction : movableStart(branch->successor(0))) {
    // Operands that both arms use are defined above them both.
    auto twin = std::ranges::find_if(others, [&](const Value* other) { return isIdentical(instruction, other); });
    if (twin == others.end() || isCompare(instruction->op)) continue;
    instruction->moveBefore(branch);
    (*twin)->replaceWith(instruction);
    others.erase(twin);
    ++hoisted;
  }
  return hoisted;
}

struct Member {
  Value* load;
  Value* base;
  int64_t offset;
};

/// The arm's load, if it does nothing else, and `if-convert` could not run it regardless.
std::optional<Member> onlyLoad(const Block* arm) {
  Value* load = arm->terminator()->previous;
  if (!arm->terminator()->is(Op::Jump) || !load || !load->is(Op::Load) || !load->access.isPlain() ||
      isSafeToSpeculate(load)) {
    return std::nullopt;
  }
  Value* address = load->operand(0);
  if (load->previous && (load->previous != address || address->previous)) return std::nullopt;
  bool isOffset = address->is(Op::Address) && address->indexCount() == 0;
  return isOffset ? Member{load, address->operand(0), address->offset()} : Member{load, address, 0};
}

/// `c ? node->left : node->right` chooses the offset instead, and loads once.
bool chooseMember(Value* branch) {
  std::optional<Member> first = onlyLoad(branch->successor(0));
  std::optional<Member> second = onlyLoad(branch->successor(1));
  if (!first || !second || first->base != second->base || first->load->type != second->load->type ||
      branch->hint != Hint::None || branch->successor(0)->successors()[0] != branch->successor(1)->successors()[0]) {
    return false;
  }
  Builder builder(branch);
  Value* offset =
      builder.select(branch->operand(0), builder.constant(i64, first->offset), builder.constant(i64, second->offset));
  Value* chosen = builder.load(first->load->type, builder.address(first->base, offset, 1));
  for (Value* load : {first->load, second->load}) {
    load->replaceAllUsesWith(chosen);
    eraseIfDead(load);
  }
  return true;
}

/// The store that is the last thing the arm does to memory before it jumps on.
Value* finalStore(const Block* arm) {
  if (!arm->terminator()->is(Op::Jump)) return nullptr;
  Value* instruction = arm->terminator()->previous;
  for (unsigned i = 0; instruction && i < windowSize && isPure(instruction); ++i) instruction = instruction->previous;
  return instruction && instruction->is(Op::Store) && instruction->access.isPlain() ? instruction : nullptr;
}

bool storesToSamePlace(const Value* a, const Value* b) {
  const Value* address = a->operand(0);
  return accessType(a) == accessType(b) &&
         (address == b->operand(0) || (address->is(Op::Address) && isIdentical(address, b->operand(0))));
}

bool sinkCommonStore(Block* join) {
  if (join->predecessors().size() < 2 || join->predecessors().size() > maxArms) return false;
  std::vector<Value*> stores;
  std::vector<Block*> arms;
  for (Block* arm : join->predecessors()) {
    Value* store = finalStore(arm);
    if (!store || (!stores.empty() && !storesToSamePlace(stores[0], store))) continue;
    stores.push_back(store);
    arms.push_back(arm);
  }
  if (stores.size() < 2) return false;
  if (arms.size() < join->predecessors().size()) join = splitPredecessors(join, arms);

  Builder builder(join->firstNonPhi());
  builder.location = stores[0]->location;
  builder.location.point = 0;  // It stands for several places in the source.
  Value* address = stores[0]->operand(0);
  if (address->is(Op::Address)) {
    address = Cloner(join->function).clone(address, builder);
    address->location.point = 0;
  }
  Value* value = builder.phi(accessType(stores[0]));
  builder.store(address, value);
  for (Value* store : stores) {
    Value* oldAddress = store->operand(0);
    value->addIncoming(store->operand(1), store->block);
    store->erase();
    eraseIfDead(oldAddress);
  }
  return true;
}

}  // namespace

bool mergeArms(Function& function, Context& context) {
  std::vector<Block*> joins;
  unsigned hoisted = 0;
  unsigned chosen = 0;
  for (size_t id = function.blocks().size(); id-- > 0;) {
    const Block* head = function.blocks()[id];
    if (!hasTwoOwnArms(head)) continue;
    hoisted += hoistCommonStart(head->terminator());
    if (context.target.hasSelect && chooseMember(head->terminator())) ++chosen;
  }
  for (Block* block : function.blocks()) {
    if (!isCycleHeader(block)) joins.push_back(block);
  }
  unsigned sunk = 0;
  for (Block* join : joins) {
    while (sinkCommonStore(join)) ++sunk;
  }
  context.count("merge-arms.hoist", hoisted);
  context.count("merge-arms.member", chosen);
  context.count("merge-arms.store", sunk);
  return hoisted + chosen + sunk > 0;
}

}  // namespace midend
