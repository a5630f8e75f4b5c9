#include "midend/lower/subscript_splitter.h"

#include "midend/analysis/dominators.h"
#include "midend/analysis/linear.h"
#include "midend/analysis/objects.h"
#include "midend/analysis/purity.h"
#include "midend/analysis/ranges.h"
#include "midend/ir/module.h"

namespace midend {
namespace {

using namespace ir;

constexpr uint64_t maxMovedBytes = 1 << 20;
/// In an object of up to so many elements, no valid subscript can have wrapped by adding what may move.
constexpr int64_t maxSmallElements = INT32_MAX - 2 * maxMovedBytes;
constexpr size_t maxNeighbours = 32;

SubscriptSplitter::Split asSum(Value* index, int64_t stride) {
  if (!index->is(Op::Add) || !index->operand(1)->isConstant()) return {index};
  int64_t amount = index->operand(1)->bits();
  bool isNear = magnitude(amount) < maxMovedBytes && magnitude(wrappingMultiply(amount, stride)) < maxMovedBytes;
  return isNear ? SubscriptSplitter::Split{index->operand(0), 0, amount} : SubscriptSplitter::Split{index};
}

}  // namespace

bool isOnlyAccessed(const Value* address) {
  for (const Use* use : address->uses()) {
    if (!isPlainAccess(use->user) || use->index() != 0) return false;
  }
  return true;
}

SubscriptSplitter::SubscriptSplitter(const Function& function, const Dominators& dominators, const Ranges& ranges)
    : function_(function), dominators_(dominators), ranges_(ranges), stretchOf_(function.valueCount()) {
  unsigned stretch = 0;
  for (const Block* block : function.blocks()) {
    ++stretch;
    for (const Value* instruction : block->instructions()) {
      stretchOf_[instruction->id] = stretch;
      if (isPlainAccess(instruction) && instruction->operand(0)->is(Op::Address)) noteAccess(instruction, stretch);
      if (isBarrier(instruction)) ++stretch;
    }
  }
}

void SubscriptSplitter::noteAccess(const Value* access, unsigned stretch) {
  const Value* address = access->operand(0);
  for (unsigned position = 0; position < address->indexCount(); ++position) {
    int64_t stride = address->dimension(position).stride;
    if (stride == 0 || address->index(position)->isConstant()) continue;
    Split sum = asSum(address->index(position), stride);
    std::vector<Neighbour>& known = neighbours_[sum.variable];
    bool isFirstHere = known.empty() || known.back().stretch != stretch;
    if (isFirstHere && known.size() < maxNeighbours) known.push_back({access->block, stretch, sum.moved});
    // `x` itself serves a stretch best, since it takes no addition.
    if (!isFirstHere && sum.moved == 0) known.back().constant = 0;
  }
}

/// The earliest one, so that as many addresses as possible share it.
const SubscriptSplitter::Neighbour* SubscriptSplitter::neighbourOf(const Value* address, const Value* variable) const {
  auto known = neighbours_.find(variable);
  if (known == neighbours_.end()) return nullptr;
  for (const Neighbour& neighbour : known->second) {
    bool isSure = neighbour.block == address->block ? neighbour.stretch <= stretchOf_[address->id]
                                                    : dominators_.dominates(neighbour.block, address->block);
    if (isSure) return &neighbour;
  }
  return nullptr;
}

/// SysY has only variables, which are all below 2 GiB.
bool SubscriptSplitter::isInSmallObject(const Value* address, unsigned position) const {
  auto isSmall = [](int64_t elements) { return elements > 0 && elements <= maxSmallElements; };
  if (function_.module.sysy || isSmall(address->dimension(position).extent)) return true;
  const Value* object = underlyingObject(address->operand(0));
  return object && isSmall(objectSize(object));
}

SubscriptSplitter::Split SubscriptSplitter::split(const Value* address, unsigned position) const {
  Value* index = address->index(position);
  int64_t stride = address->dimension(position).stride;
  Split sum = asSum(index, stride);
  if (sum.moved == 0 || index->type == i64 || ranges_.cannotOverflow(index, address->block)) return sum;
  if (!isOnlyAccessed(address)) return {index};
  if (isInSmallObject(address, position)) return sum;
  const Neighbour* neighbour = neighbourOf(address, sum.variable);
  if (!neighbour || neighbour->constant == sum.moved) return {index};
  return {sum.variable, neighbour->constant, sum.moved - neighbour->constant};
}

}  // namespace midend
