#include "midend/utils/ssa_construction.h"

#include <optional>
#include <utility>

#include "midend/analysis/dominators.h"
#include "midend/analysis/purity.h"
#include "midend/analysis/value_table.h"
#include "midend/ir/builder.h"
#include "midend/utils/debug_promotion.h"
#include "midend/utils/phi_placement.h"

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
        types_(slots.size()),
        phisOf_(function.blocks().size()) {}

  void run() {
    if (function_.debug) debug_.emplace(function_, slots_, current_);
    for (uint32_t variable = 0; variable < slots_.size(); ++variable) {
      // Normalising drops a slot that has lost its uses, and gives its id to another value.
      if (slots_[variable]->isUsed()) variableOf_[slots_[variable]] = variable;
    }
    placePhis();
    dominators_.walk([&](Block* block) { enter(block); }, [&](Block*) { leave(); });
    removeUnusedPhis();
  }

 private:
  struct Binding {
    uint32_t variable;
    Value* value;
  };

  using Accesses = PhiPlacement::Accesses;

  uint32_t variableAccessedBy(const Value* instruction) const {
    bool isAccess = instruction->is(Op::Load) || instruction->is(Op::Store) || isLifetimeMarker(instruction->op);
    return isAccess ? variableOf_.get(instruction->operand(0)) : none;
  }

  /// By variable. The start of a lifetime counts as an assignment.
  std::vector<Accesses> findAccesses() {
    std::vector<Accesses> accesses(slots_.size());
    for (const Block* block : function_.blocks()) {
      auto endsHere = [&](const std::vector<const Block*>& blocks) {
        return !blocks.empty() && blocks.back() == block;
      };
      for (const Value* access : block->instructions()) {
        uint32_t variable = variableAccessedBy(access);
        if (variable == none || access->is(Op::LifetimeEnd)) continue;
        if (!access->is(Op::LifetimeStart)) types_[variable] = accessType(access);
        auto& [assignedIn, readOnEntryTo] = accesses[variable];
        std::vector<const Block*>& list = access->is(Op::Load) ? readOnEntryTo : assignedIn;
        if (!endsHere(assignedIn) && !endsHere(list)) list.push_back(block);
      }
    }
    return accesses;
  }

  void placePhis() {
    PhiPlacement placement(function_, dominators_);
    std::vector<Accesses> accesses = findAccesses();
    for (uint32_t variable = 0; variable < slots_.size(); ++variable) {
      if (types_[variable].isVoid()) continue;
      PhiPlacement::Result placed = placement.place(std::move(accesses[variable]));
      if (placed.ignoresEntry) deadAfterEntry_.push_back(variable);
      for (Block* join : placed.joins) phisOf_[join->id].push_back({variable, Builder(join).phi(types_[variable])});
      if (debug_) debug_->knowUntil(variable, placed.lastBlock);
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
      } else if (!access->is(Op::LifetimeEnd)) {
        bind(variable, access->is(Op::Store) ? access->operand(1) : nullptr);
      }
      access->erase();
    }
    if (block == function_.entry()) {
      for (uint32_t variable : deadAfterEntry_) bind(variable, nullptr);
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
  std::vector<Value*> current_;               ///< By variable: its value where the walk stands.
  std::vector<Type> types_;                   ///< By variable.
  std::vector<std::vector<Binding>> phisOf_;  ///< By block.
  std::vector<Value*> phis_;
  std::vector<uint32_t> deadAfterEntry_;
  std::vector<Binding> undo_;
  std::vector<size_t> marks_;
  std::optional<DebugPromotion> debug_;
};

}  // namespace

void promoteToValues(Function& function, std::span<Value* const> slots) {
  if (!slots.empty()) Promoter(function, slots).run();
}

}  // namespace midend
