#include "midend/utils/ssa_construction.h"

#include <optional>
#include <utility>

#include "midend/analysis/dominators.h"
#include "midend/analysis/purity.h"
#include "midend/analysis/value_table.h"
#include "midend/ir/builder.h"
#include "midend/utils/debug_promotion.h"

namespace midend {
namespace {

using namespace ir;

constexpr uint32_t none = UINT32_MAX;

class Promoter {
 public:
  Promoter(Function& function, std::span<Value* const> slots)
      : function_(function),
        slots_(slots),
        dominators_(function),
        variableOf_(function, none),
        current_(slots.size(), nullptr),
        phisOf_(function.blocks().size()),
        lastPhiFor_(function.blocks().size(), none) {}

  void run() {
    if (function_.debug) debug_.emplace(function_, slots_, current_);
    findFrontiers();
    for (uint32_t variable = 0; variable < slots_.size(); ++variable) variableOf_[slots_[variable]] = variable;
    std::vector<Accesses> accesses = findAccesses();
    for (uint32_t variable = 0; variable < slots_.size(); ++variable) placePhis(variable, accesses[variable]);
    dominators_.walk([&](Block* block) { enter(block); }, [&](Block*) { leave(); });
    removeUnusedPhis();
  }

 private:
  struct Binding {
    uint32_t variable;
    Value* value;
  };

  struct Accesses {
    std::vector<const Block*> storedIn;
    /// The block of a store that comes before every other access, or null. The variable is dead outside what that block
    /// dominates, which keeps a local of an inner scope from getting phis in the outer ones.
    const Block* scope = nullptr;
    bool isAccessed = false;
  };

  uint32_t variableAccessedBy(const Value* instruction) const {
    return instruction->is(Op::Load) || instruction->is(Op::Store) ? variableOf_.get(instruction->operand(0)) : none;
  }

  /// By variable. One walk in program order is kinder to the cache than one along the uses of each slot.
  std::vector<Accesses> findAccesses() const {
    std::vector<Accesses> accesses(slots_.size());
    for (const Block* block : function_.blocks()) {
      for (const Value* access : block->instructions()) {
        uint32_t variable = variableAccessedBy(access);
        if (variable == none) continue;
        auto& [storedIn, scope, isAccessed] = accesses[variable];
        bool isFirst = !std::exchange(isAccessed, true);
        if (scope && !dominators_.dominates(scope, block)) scope = nullptr;
        if (!access->is(Op::Store)) continue;
        if (isFirst) scope = block;
        if (storedIn.empty() || storedIn.back() != block) storedIn.push_back(block);
      }
    }
    return accesses;
  }

  void findFrontiers() {
    frontiers_.resize(function_.blocks().size());
    for (Block* join : function_.blocks()) {
      for (Block* runner : join->predecessors()) {
        for (; runner != dominators_.parent(join); runner = dominators_.parent(runner)) {
          std::vector<Block*>& frontier = frontiers_[runner->id];
          if (!frontier.empty() && frontier.back() == join) break;
          frontier.push_back(join);
        }
      }
    }
  }

  void placePhis(uint32_t variable, Accesses& accesses) {
    const Value* slot = slots_[variable];
    const Block* scope = accesses.scope;
    std::vector<const Block*> pending = std::move(accesses.storedIn);
    while (!pending.empty()) {
      const Block* block = pending.back();
      pending.pop_back();
      for (Block* join : frontiers_[block->id]) {
        if (lastPhiFor_[join->id] == variable) continue;
        if (scope && (join == scope || !dominators_.dominates(scope, join))) continue;
        lastPhiFor_[join->id] = variable;
        Value* phi = Builder(join).phi(accessType(slot->firstUser()));
        phisOf_[join->id].push_back({variable, phi});
        pending.push_back(join);
      }
    }
  }

  void bind(uint32_t variable, Value* value) {
    undo_.push_back({variable, current_[variable]});
    current_[variable] = value;
    if (debug_) debug_->noteAssignment();
  }

  Value* read(uint32_t variable, Type type) {
    return current_[variable] ? current_[variable] : function_.constant(type, 0);
  }

  void enter(Block* block) {
    marks_.push_back(undo_.size());
    for (auto [variable, phi] : phisOf_[block->id]) {
      bind(variable, phi);
      phis_.push_back(phi);
    }
    if (debug_) debug_->enter(block);
    for (Value* access : block->instructions()) {
      uint32_t variable = variableAccessedBy(access);
      if (variable == none) {
        if (debug_) debug_->visit(access);
        continue;
      }
      if (access->is(Op::Load)) {
        access->replaceAllUsesWith(read(variable, access->type));
      } else {
        bind(variable, access->operand(1));
      }
      access->erase();
    }
    for (const Block* successor : block->successors()) {
      for (auto [variable, phi] : phisOf_[successor->id]) {
        bool isRepeatedEdge = phi->operandCount() > 0 && phi->incomingBlock(phi->operandCount() - 1) == block;
        if (!isRepeatedEdge) phi->addIncoming(read(variable, phi->type), block);
      }
    }
  }

  void leave() {
    for (; undo_.size() > marks_.back(); undo_.pop_back()) current_[undo_.back().variable] = undo_.back().value;
    marks_.pop_back();
  }

  void removeUnusedPhis() {
    ValueTable<uint8_t> isUnused(function_);
    for (const Value* phi : phis_) isUnused[phi] = 1;
    std::vector<const Value*> used;
    for (const Value* phi : phis_) {
      for (const Use* use : phi->uses()) {
        if (!isUnused.get(use->user)) used.push_back(phi);
      }
    }
    while (!used.empty()) {
      const Value* phi = used.back();
      used.pop_back();
      if (!std::exchange(isUnused[phi], 0)) continue;
      for (const Value* operand : phi->operands()) used.push_back(operand);
    }
    for (Value* phi : phis_) {
      if (isUnused.get(phi)) phi->erase();
    }
  }

  Function& function_;
  std::span<Value* const> slots_;
  Dominators dominators_;
  ValueTable<uint32_t> variableOf_;
  std::vector<Value*> current_;                 ///< By variable: its value where the walk stands.
  std::vector<std::vector<Binding>> phisOf_;    ///< By block.
  std::vector<uint32_t> lastPhiFor_;            ///< By block: the last variable that got a phi there.
  std::vector<std::vector<Block*>> frontiers_;  ///< By block.
  std::vector<Value*> phis_;                    ///< In the order of the walk, which is kind to the cache.
  std::vector<Binding> undo_;
  std::vector<size_t> marks_;
  std::optional<DebugPromotion> debug_;
};

}  // namespace

void promoteToValues(Function& function, std::span<Value* const> slots) {
  if (!slots.empty()) Promoter(function, slots).run();
}

}  // namespace midend
