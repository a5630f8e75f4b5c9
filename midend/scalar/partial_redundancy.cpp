#include "midend/scalar/partial_redundancy.h"

#include <algorithm>

#include "midend/analysis/alias.h"
#include "midend/analysis/cost.h"
#include "midend/analysis/loops.h"
#include "midend/analysis/memory_walker.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/utils/cfg.h"
#include "midend/utils/clone.h"

namespace midend {
namespace {

using namespace ir;

constexpr size_t maxPredecessors = 8;
constexpr unsigned maxJoinInstructions = 32;
/// Less than the memory walker's limit, so that it has seen every write in these.
constexpr unsigned maxInstructionsSearched = 48;

class RedundancyRemover {
 public:
  RedundancyRemover(Function& function, Context& context)
      : context_(context), dominators_(function), alias_(function), memory_(function, dominators_, alias_) {}

  bool visitJoin(Block* join) {
    bool changed = false;
    std::vector<const Value*> writes;
    unsigned visited = 0;
    for (Value* instruction : LinkedRange(join->firstNonPhi())) {
      if (isBarrier(instruction) || ++visited > maxJoinInstructions) break;
      if (writesMemory(instruction)) writes.push_back(instruction);
      if (isCandidate(instruction, writes)) changed |= replaceByPhi(instruction);
    }
    return changed;
  }

 private:
  bool isCandidate(const Value* instruction, std::span<const Value* const> writesAbove) {
    for (const Value* operand : instruction->operands()) {
      if (operand->block == instruction->block && !operand->is(Op::Phi)) return false;
    }
    // A comparison or an address is cheaper to redo, as part of its user, than to keep.
    if (isPure(instruction)) {
      return !isCompare(instruction->op) && !instruction->is(Op::Address) && costOf(instruction) > 1;
    }
    return instruction->is(Op::Load) && instruction->access.isPlain() &&
           std::ranges::none_of(writesAbove,
                                [&](const Value* write) { return alias_.mayWrite(write, rangeOf(instruction)); });
  }

  static Value* translated(const Value* instruction, unsigned operand, const Block* from) {
    Value* value = instruction->operand(operand);
    return value->block == instruction->block ? value->incomingFrom(from) : value;
  }

  static bool computesSame(const Value* earlier, const Value* instruction, const Block* from) {
    if (!isSameOperation(earlier, instruction)) return false;
    for (unsigned i = 0; i < instruction->operandCount(); ++i) {
      if (earlier->operand(i) != translated(instruction, i, from)) return false;
    }
    return true;
  }

  /// Looks back from the end of `from`, and on through blocks with one predecessor.
  Value* availableIn(const Block* from, const Value* instruction) {
    bool isLoad = instruction->is(Op::Load);
    Value* pointer = isLoad ? translated(instruction, 0, from) : nullptr;
    MemoryWalker::Change change;
    if (isLoad) change = memory_.lastChangeIn(from, {pointer, instruction->type.bytes()});
    unsigned budget = maxInstructionsSearched;
    for (const Block* block = from; block; block = block->onlyPredecessor()) {
      for (Value* earlier = block->last(); earlier; earlier = earlier->previous) {
        if (budget-- == 0) return nullptr;
        if (computesSame(earlier, instruction, from)) return earlier;
        if (isLoad && earlier->type == instruction->type && standsForLoad(earlier, pointer)) return earlier;
        if (earlier == change.write) return MemoryWalker::valueLeftBy(change, pointer, instruction->type);
      }
    }
    return nullptr;
  }

  bool replaceByPhi(Value* instruction) {
    Block* join = instruction->block;
    std::vector<Block*> ways(join->predecessors().begin(), join->predecessors().end());
    std::vector<Value*> values;
    for (const Block* from : ways) values.push_back(availableIn(from, instruction));
    if (std::ranges::count(values, nullptr) > 1) return false;

    for (size_t i = 0; i < ways.size(); ++i) {
      if (values[i]) continue;
      if (!ways[i]->terminator()->is(Op::Jump)) ways[i] = splitEdge(ways[i], join);
      Cloner cloner(join->function);
      cloner.runsBeforeOriginal = true;
      for (Value* phi : join->phis()) cloner.map(phi, phi->incomingFrom(ways[i]));
      Builder builder(ways[i]->terminator());
      values[i] = cloner.clone(instruction, builder);
      values[i]->location.point = 0;
    }
    Value* phi = Builder(join).phi(instruction->type);
    for (size_t i = 0; i < ways.size(); ++i) phi->addIncoming(values[i], ways[i]);
    if (instruction->is(Op::Load)) remember(phi, instruction->operand(0));
    context_.count(instruction->is(Op::Load) ? "partial-redundancy.load" : "partial-redundancy.computation");
    instruction->replaceWith(phi);
    return true;
  }

  bool standsForLoad(const Value* phi, const Value* address) const {
    auto merged = std::ranges::find(mergedLoads_, phi, &MergedLoad::phi);
    return merged != mergedLoads_.end() && merged->address == address;
  }

  void remember(Value* phi, const Value* address) {
    if (mergedLoads_.size() == maxPredecessors) mergedLoads_.erase(mergedLoads_.begin());
    mergedLoads_.push_back({phi, address});
  }

  /// A phi that has replaced a load, and so serves the next join as that load would have.
  struct MergedLoad {
    const Value* phi;
    const Value* address;
  };

  Context& context_;
  Dominators dominators_;
  AliasAnalysis alias_;
  MemoryWalker memory_;
  std::vector<MergedLoad> mergedLoads_;  ///< The latest few.
};

}  // namespace

bool removePartialRedundancy(Function& function, Context& context) {
  std::vector<Block*> joins;
  for (Block* block : function.blocks()) {
    size_t ways = block->predecessors().size();
    if (ways > 1 && ways <= maxPredecessors && !isCycleHeader(block)) joins.push_back(block);
  }
  if (joins.empty()) return false;
  RedundancyRemover remover(function, context);
  bool changed = false;
  for (Block* join : joins) changed |= remover.visitJoin(join);
  return changed;
}

}  // namespace midend
