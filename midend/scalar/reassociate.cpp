#include "midend/scalar/reassociate.h"

#include <algorithm>

#include "midend/analysis/loops.h"
#include "midend/context.h"
#include "midend/ir/evaluate.h"
#include "midend/utils/cfg.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;
using Term = Linear::Term;

/// Add stands for the whole family of additions, subtractions and scalings.
std::optional<Op> familyOf(const Value* value) {
  if (!value->type.isScalarInteger() || value->type == i1) return std::nullopt;
  if (value->is(Op::Sub) || asScaled(value)) return Op::Add;
  return isAssociative(value->op) ? std::optional(value->op) : std::nullopt;
}

bool isInsideTree(const Value* value) {
  return value->hasOneUse() && value->firstUser()->block == value->block && familyOf(value) &&
         familyOf(value) == familyOf(value->firstUser());
}

/// One expression: a root and the instructions of its family that nothing else uses.
class Tree {
 public:
  Tree(Value* root, Op family, const Loops& loops)
      : root_(root), family_(family), loops_(loops), constant_(identityOf(family, root->type)), first_(root) {
    collectTerms();
  }

  /// Rebuilds the expression if that makes it shorter or better ordered.
  Value* improve() {
    if (nodeCount_ < 2) return nullptr;
    if (family_ == Op::Add) combineTerms();
    std::ranges::stable_sort(terms_, {}, [&](const Term& term) { return rankOf(term.value); });
    if (cost(terms_, constant_) > nodeCount_) return nullptr;
    if (cost(terms_, constant_) == nodeCount_ && !isBadlyOrdered_) return nullptr;
    return build();
  }

 private:
  enum class Rank : uint8_t { Invariant, Varying, Carried };

  /// Invariants sort by how far out they are defined.
  std::pair<Rank, unsigned> rankOf(const Value* value) const {
    const Loop* loop = loops_.loopOf(root_->block);
    if (!loop) return {Rank::Varying, 0};
    if (!loop->defines(value)) return {Rank::Invariant, value->block ? loops_.depth(value->block) : 0};
    return {value->is(Op::Phi) && value->block == loop->header ? Rank::Carried : Rank::Varying, 0};
  }

  void collectTerms() {
    unsigned invariants = 0;
    unsigned invariantNodes = 0;
    for (std::vector<Term> pending{{root_, 1}}; !pending.empty();) {
      auto [value, factor] = pending.back();
      pending.pop_back();
      if (value->isConstant()) {
        constant_ = *evaluateBinary(family_, root_->type, constant_, wrappingMultiply(value->bits(), factor));
      } else if (value != root_ && !isInsideTree(value)) {
        terms_.push_back({value, factor});
        invariants += rankOf(value).first == Rank::Invariant ? 1 : 0;
      } else {
        ++nodeCount_;
        if (value->comesBefore(first_)) first_ = value;
        invariantNodes += noteOrder(value);
        expand(value, factor, pending);
      }
    }
    isBadlyOrdered_ |= invariants >= 2 && invariantNodes == 0;
  }

  /// Notes a carried value that is deep in the tree. Returns 1 if the node joins two invariants.
  unsigned noteOrder(const Value* node) {
    unsigned invariants = 0;
    for (const Value* operand : node->operands()) {
      Rank rank = rankOf(operand).first;
      invariants += rank == Rank::Invariant && !operand->isConstant() ? 1 : 0;
      isBadlyOrdered_ |= rank == Rank::Carried && node != root_ && feedsBack(operand);
    }
    return invariants / 2;
  }

  /// Whether the phi is something other than a counter, whose next value is ready early anyway.
  static bool feedsBack(const Value* phi) {
    for (const Value* incoming : phi->operands()) {
      if (incoming->is(Op::Add) && incoming->operand(0) == phi && incoming->operand(1)->isConstant()) return false;
    }
    return true;
  }

  static void expand(const Value* node, int64_t factor, std::vector<Term>& pending) {
    if (std::optional<Scaled> scaled = asScaled(node)) {
      return pending.push_back({scaled->operand, wrappingMultiply(factor, scaled->factor)});
    }
    pending.push_back({node->operand(1), node->is(Op::Sub) ? wrappingNegate(factor) : factor});
    pending.push_back({node->operand(0), factor});
  }

  void combineTerms() {
    std::ranges::stable_sort(terms_, {}, [](const Term& term) { return term.value->id; });
    std::vector<Term> combined;
    for (const Term& term : terms_) {
      if (combined.empty() || combined.back().value != term.value) combined.push_back({term.value, 0});
      combined.back().factor = wrapTo(root_->type, wrappingAdd(combined.back().factor, term.factor));
    }
    std::erase_if(combined, [](const Term& term) { return term.factor == 0; });
    terms_ = std::move(combined);

    // Looking through shared sums as well may cancel more.
    Linear deep = Linear::of(root_);
    if (deep.factorOf(root_) != 0 || cost(deep.terms(), deep.constant()) >= cost(terms_, constant_)) return;
    terms_.assign(deep.terms().begin(), deep.terms().end());
    constant_ = deep.constant();
  }

  /// The factor that every term has, apart from its sign, or 1.
  static int64_t commonFactor(std::span<const Term> terms) {
    auto isShared = [&](const Term& term) { return magnitude(term.factor) == magnitude(terms[0].factor); };
    return terms.size() > 1 && std::ranges::all_of(terms, isShared) ? terms[0].factor : 1;
  }

  size_t cost(std::span<const Term> terms, int64_t constant) const {
    if (terms.empty()) return 0;
    size_t count = terms.size() - (constant == identityOf(family_, root_->type) ? 1 : 0);
    if (commonFactor(terms) != 1) return count + (magnitude(terms[0].factor) == 1 && hasPositive(terms) ? 0 : 1);
    count += std::ranges::count_if(terms, [](const Term& term) { return magnitude(term.factor) != 1; });
    return count + (hasPositive(terms) ? 0 : 1);
  }

  static bool hasPositive(std::span<const Term> terms) {
    return std::ranges::any_of(terms, [](const Term& term) { return term.factor > 0; });
  }

  /// A step that runs among the code of an earlier statement is no place to stop for the root's.
  support::Location locationBefore(const Value* position) const {
    support::Location place = root_->location;
    if (position->location.line != place.line || position->location.point != place.point) place.point = 0;
    return place;
  }

  /// Each step goes as early as its operands allow, so that no value has to stay alive for longer.
  Value* build() {
    if (terms_.empty()) return root_->block->function.constant(root_->type, constant_);
    int64_t scale = commonFactor(terms_);
    Builder builder(first_);
    Value* position = first_;
    Value* total = nullptr;
    bool isNegated = false;
    for (auto [value, factor] : terms_) {
      if (value->block == root_->block && !value->comesBefore(position)) position = positionAfter(value);
      builder.moveBefore(position);
      builder.location = locationBefore(position);
      if (family_ != Op::Add) {
        total = total ? builder.binary(family_, total, value) : value;
        continue;
      }
      if (scale != 1) factor = factor == scale ? 1 : -1;
      if (!total) isNegated = factor < 0;
      if (isNegated && factor > 0) {
        total = builder.binary(Op::Sub, emitBinaryWith(builder, Op::Mul, value, factor), total);
        isNegated = false;
      } else {
        total = emitScaledAdd(builder, total, value, isNegated ? wrappingNegate(factor) : factor);
      }
    }
    if (isNegated) scale = wrappingNegate(scale);
    if (scale == -1) return builder.binary(Op::Sub, builder.constant(total->type, constant_), total);
    return emitBinaryWith(builder, family_, emitBinaryWith(builder, Op::Mul, total, scale), constant_);
  }

  Value* root_;
  Op family_;
  const Loops& loops_;
  std::vector<Term> terms_;
  int64_t constant_;
  Value* first_;  ///< The tree's earliest instruction.
  size_t nodeCount_ = 0;
  bool isBadlyOrdered_ = false;
};

}  // namespace

bool reassociate(Function& function, Context& context) {
  Loops loops(function);
  std::vector<Value*> roots;
  for (const Block* block : function.blocks()) {
    for (Value* instruction : block->instructions()) {
      if (familyOf(instruction) && !isInsideTree(instruction)) roots.push_back(instruction);
    }
  }
  bool changed = false;
  for (Value* root : roots) {
    Value* better = root->isErased() ? nullptr : Tree(root, *familyOf(root), loops).improve();
    if (!better) continue;
    root->replaceAllUsesWith(better);
    eraseIfDead(root);
    context.count("reassociate.tree");
    changed = true;
  }
  return changed;
}

}  // namespace midend
