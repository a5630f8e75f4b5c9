#include "midend/scalar/value_number.h"

#include <memory_resource>
#include <unordered_map>

#include "midend/analysis/alias.h"
#include "midend/analysis/dominators.h"
#include "midend/analysis/memory_walker.h"
#include "midend/analysis/purity.h"
#include "midend/analysis/value_table.h"
#include "midend/context.h"
#include "midend/ir/builder.h"

namespace midend {
namespace {

using namespace ir;

struct ComputationHash {
  size_t operator()(const Value* instruction) const {
    // A sum, so that the order of a commutative operation's operands does not matter.
    size_t hash = static_cast<size_t>(instruction->op) + static_cast<size_t>(instruction->immediate()) * 131;
    for (const Value* operand : instruction->operands()) hash += (operand->id + size_t{1}) * (operand->id + 0x9E3779B9);
    return hash;
  }
};

struct SameComputation {
  bool operator()(const Value* a, const Value* b) const {
    if (isIdentical(a, b)) return true;
    bool mayBeMirrored = isCompare(a->op) ? a->predicate == swapped(b->predicate) : isCommutative(a->op);
    return mayBeMirrored && a->op == b->op && a->operand(0) == b->operand(1) && a->operand(1) == b->operand(0);
  }
};

/// The latest instance of each computation. In a large function every use of a hash table misses the cache, so the
/// first computation on each result, which is mostly the only one, is kept by the id of that result instead.
class KnownComputations {
 public:
  explicit KnownComputations(const Function& function) : firstOn_(function) {}

  /// Null if the computation is new.
  Value*& operator[](const Value* instruction) {
    const Value* newest = nullptr;
    for (const Value* operand : instruction->operands()) {
      if (operand->isInstruction() && (!newest || operand->id > newest->id)) newest = operand;
    }
    if (!newest) return others_[instruction];
    Value*& first = firstOn_[newest];
    return !first || SameComputation()(first, instruction) ? first : others_[instruction];
  }

 private:
  ValueTable<Value*> firstOn_;
  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::unordered_map<const Value*, Value*, ComputationHash, SameComputation> others_{&arena_};
};

bool isTwinPhi(const Value* a, const Value* b) {
  for (unsigned i = 0; i < a->operandCount(); ++i) {
    if (a->type != b->type || a->operand(i) != b->incomingFrom(a->incomingBlock(i))) return false;
  }
  return true;
}

class ValueNumbering {
 public:
  ValueNumbering(Function& function, Context& context)
      : context_(context),
        dominators_(function),
        alias_(function),
        memory_(function, dominators_, alias_),
        known_(function) {}

  bool run() {
    dominators_.walk([&](Block* block) { enter(block); }, [&](Block* block) { leave(block); });
    return changed_;
  }

 private:
  using Change = MemoryWalker::Change;
  struct Hidden {
    Value* read;
    const Block* where;
  };

  void enter(Block* block) {
    mergeTwinPhis(block);
    for (Value* instruction : LinkedRange(block->firstNonPhi())) visit(instruction);
  }

  /// A read that was spoiled on one way from it may still serve on another.
  void leave(const Block* block) {
    for (; !hidden_.empty() && hidden_.back().where == block; hidden_.pop_back()) {
      known_[hidden_.back().read] = hidden_.back().read;
    }
  }

  void mergeTwinPhis(const Block* block) {
    constexpr unsigned maxCompared = 16;
    for (Value* phi : block->phis()) {
      Value* earlier = phi->previous;
      for (unsigned i = 0; earlier && i < maxCompared && !isTwinPhi(phi, earlier); ++i) earlier = earlier->previous;
      if (earlier && isTwinPhi(phi, earlier)) replace(phi, earlier, "value-number.computation");
    }
  }

  void replace(Value* instruction, Value* by, std::string_view statistic) {
    instruction->replaceWith(by);
    context_.count(statistic);
    changed_ = true;
  }

  void visit(Value* instruction) {
    if (isPure(instruction)) {
      reuse(instruction, std::nullopt, "value-number.computation");
    } else if (isPlainAccess(instruction) && instruction->is(Op::Load)) {
      visitLoad(instruction);
    } else if (isPlainAccess(instruction) && storesWhatIsThere(instruction)) {
      instruction->erase();
      context_.count("value-number.store");
      changed_ = true;
    } else if (isRepeatableCall(instruction)) {
      reuse(instruction, memory_.lastChangeBefore(instruction), "value-number.call");
    }
  }

  /// Replaces the instruction by its twin, if that dominates it and ran after the last change to what they read.
  void reuse(Value* instruction, std::optional<Change> change, std::string_view statistic) {
    Value*& twin = known_[instruction];
    if (twin && dominators_.dominates(twin->block, instruction->block)) {
      if (!change || memory_.runsAfter(twin, *change)) return replace(instruction, twin, statistic);
      hidden_.push_back({twin, instruction->block});
    }
    twin = instruction;
  }

  void visitLoad(Value* load) {
    Change change = memory_.lastChangeBefore(load);
    if (Value* written = MemoryWalker::valueLeftBy(change, load->operand(0), load->type)) {
      return replace(load, written, "value-number.forward");
    }
    reuse(load, change, "value-number.load");
  }

  bool storesWhatIsThere(const Value* store) {
    Value* value = store->operand(1);
    bool isReload = isPlainAccess(value) && value->operand(0) == store->operand(0);
    if (!isReload && !value->isConstant()) return false;
    Change change = memory_.lastChangeBefore(store);
    return isReload ? memory_.runsAfter(value, change)
                    : MemoryWalker::valueLeftBy(change, store->operand(0), value->type) == value;
  }

  Context& context_;
  Dominators dominators_;
  AliasAnalysis alias_;
  MemoryWalker memory_;
  KnownComputations known_;
  std::vector<Hidden> hidden_;
  bool changed_ = false;
};

}  // namespace

bool numberValues(Function& function, Context& context) {
  return ValueNumbering(function, context).run();
}

}  // namespace midend
