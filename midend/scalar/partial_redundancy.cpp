#include "midend/scalar/partial_redundancy.h"

#include <algorithm>

#include "midend/analysis/alias.h"
#include "midend/analysis/cost.h"
#include "midend/analysis/loops.h"
#include "midend/analysis/objects.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/utils/cfg.h"
#include "midend/utils/clone.h"

namespace midend {
namespace {

using namespace ir;

constexpr size_t maxPredecessors = 8;
constexpr unsigned maxJoinInstructions = 32;
constexpr unsigned maxInstructionsSearched = 48;

class RedundancyRemover {
 public:
  RedundancyRemover(Function& function, Context& context)
      : context_(context), alias_(function), blockCount_(function.blocks().size()) {}

  bool visitJoin(Block* join, bool isHeader) {
    bool changed = false;
    isInHeader_ = isHeader;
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
      if (instruction->is(Op::Load)) operand = stripOffsets(instruction->operand(0)).base;
      if (operand->block == instruction->block && !operand->is(Op::Phi)) return false;
    }
    // A comparison or an address is cheaper to redo, as part of its user, than to keep.
    if (isPure(instruction)) {
      return !isCompare(instruction->op) && !instruction->is(Op::Address) && costOf(instruction) > 1 && !isInHeader_;
    }
    return instruction->is(Op::Load) && instruction->access.isPlain() && !mayChange(writesAbove, rangeOf(instruction));
  }

  static Value* translated(Value* value, const Block* join, const Block* from) {
    return value->block == join && value->is(Op::Phi) ? value->incomingFrom(from) : value;
  }

  /// The place that the load reads when control comes from that block.
  static BaseAndOffset placeRead(const Value* load, const Block* from) {
    auto [base, offset] = stripOffsets(load->operand(0));
    BaseAndOffset place = stripOffsets(translated(base, load->block, from));
    return {place.base, wrappingAdd(place.offset, offset)};
  }

  static bool isAt(Value* pointer, BaseAndOffset place) {
    auto [base, offset] = stripOffsets(pointer);
    return base == place.base && offset == place.offset;
  }

  static bool computesSame(const Value* earlier, const Value* instruction, const Block* from) {
    if (!isSameOperation(earlier, instruction)) return false;
    for (unsigned i = 0; i < instruction->operandCount(); ++i) {
      if (earlier->operand(i) != translated(instruction->operand(i), instruction->block, from)) return false;
    }
    return true;
  }

  /// What an instruction has read from the place, or written there, as that type; and through which pointer.
  std::pair<Value*, Value*> contentsSeenBy(Value* instruction, BaseAndOffset place, Type type) const {
    auto merged = std::ranges::find(mergedLoads_, instruction, &MergedLoad::phi);
    Value* pointer = isPlainAccess(instruction) ? instruction->operand(0) : nullptr;
    if (merged != mergedLoads_.end()) pointer = merged->address;
    if (!pointer || accessType(instruction) != type || !isAt(pointer, place)) return {};
    return {instruction->is(Op::Store) ? instruction->operand(1) : instruction, pointer};
  }

  /// Looks back from the end of `from`, and on through blocks with one predecessor.
  Value* availableIn(const Block* from, const Value* instruction) {
    std::vector<const Value*> writesPassed;
    unsigned budget = maxInstructionsSearched;
    for (const Block* block = from; block; block = block->onlyPredecessor()) {
      for (Value* earlier = block->last(); earlier; earlier = earlier->previous) {
        if (budget-- == 0) return nullptr;
        if (!instruction->is(Op::Load)) {
          if (computesSame(earlier, instruction, from)) return earlier;
          continue;
        }
        auto [contents, pointer] = contentsSeenBy(earlier, placeRead(instruction, from), instruction->type);
        if (contents) return mayChange(writesPassed, {pointer, instruction->type.bytes()}) ? nullptr : contents;
        if (writesMemory(earlier)) writesPassed.push_back(earlier);
      }
    }
    return nullptr;
  }

  bool mayChange(std::span<const Value* const> writes, const MemoryRange& range) {
    return std::ranges::any_of(writes, [&](const Value* write) { return alias_.mayWrite(write, range); });
  }

  bool replaceByPhi(Value* instruction) {
    Block* join = instruction->block;
    std::vector<Block*> ways(join->predecessors().begin(), join->predecessors().end());
    std::vector<Value*> values;
    for (const Block* from : ways) values.push_back(availableIn(from, instruction));
    if (std::ranges::count(values, nullptr) > 1) return false;
    // A load at the top of a loop may move to before it, but gains nothing at its bottom.
    for (size_t i = 0; isInHeader_ && i < ways.size(); ++i) {
      if (!values[i] && !isEntry(ways[i], join)) return false;
    }

    for (size_t i = 0; i < ways.size(); ++i) {
      if (values[i]) continue;
      if (!ways[i]->terminator()->is(Op::Jump)) ways[i] = splitEdge(ways[i], join);
      Cloner cloner(join->function);
      cloner.runsBeforeOriginal = true;
      for (Value* phi : join->phis()) cloner.map(phi, phi->incomingFrom(ways[i]));
      Builder builder(ways[i]->terminator());
      if (instruction->is(Op::Load)) {
        BaseAndOffset place = placeRead(instruction, ways[i]);
        cloner.map(instruction->operand(0), place.offset == 0 ? place.base : builder.offset(place.base, place.offset));
      }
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

  /// A block that this pass has made lies on a way in.
  bool isEntry(const Block* from, const Block* header) const {
    return from->id < header->id || from->id >= blockCount_;
  }

  void remember(Value* phi, Value* address) {
    if (mergedLoads_.size() == maxPredecessors) mergedLoads_.erase(mergedLoads_.begin());
    mergedLoads_.push_back({phi, address});
  }

  /// A phi that has replaced a load, and so serves the next join as that load would have.
  struct MergedLoad {
    const Value* phi;
    Value* address;
  };

  Context& context_;
  AliasAnalysis alias_;
  size_t blockCount_;
  bool isInHeader_ = false;
  std::vector<MergedLoad> mergedLoads_;  ///< The latest few.
};

}  // namespace

bool removePartialRedundancy(Function& function, Context& context) {
  std::vector<std::pair<Block*, bool>> joins;
  for (Block* block : function.blocks()) {
    size_t ways = block->predecessors().size();
    if (ways > 1 && ways <= maxPredecessors) joins.emplace_back(block, isCycleHeader(block));
  }
  if (joins.empty()) return false;
  RedundancyRemover remover(function, context);
  bool changed = false;
  for (auto [join, isHeader] : joins) changed |= remover.visitJoin(join, isHeader);
  return changed;
}

}  // namespace midend
