// How wide each value's lanes must be. C computes with bytes as ints, but `(a[i] + b[i]) >> 1` needs only 16 bits.
//
// A value may have narrow lanes for either of two reasons: its users look only at its low bits, or its range fits.
#include <algorithm>
#include <bit>

#include "midend/analysis/purity.h"
#include "midend/ir/evaluate.h"
#include "midend/vector/plan.h"

namespace midend {
namespace {

using namespace ir;

class FormPlanner {
 public:
  FormPlanner(Plan& plan, const Ranges& ranges, const TargetFacts& target)
      : plan_(plan), ranges_(ranges), target_(target), notes_(plan.isUniform.size()) {}

  void run(std::span<const Value* const> values) {
    plan_.forms.assign(notes_.size(), {});
    for (const Value* value : values) findFloor(value);
    for (const Value* sum : plan_.orderedSums) demand(plan_.termOf(sum), sum->type.bits());
    for (size_t i = values.size(); i-- > 0;) choose(values[i]);
  }

 private:
  struct Notes {
    unsigned floor = 0;       ///< Lanes narrower than all that it is computed from would only cost more packing.
    unsigned demanded = 0;    ///< How many of its low bits matter.
    bool isGathered = false;  ///< It is part of a reduction, whose lanes do not keep to the range of the whole.
  };

  bool isLoopPhi(const Value* value) const {
    return value->is(Op::Phi) && plan_.loop().forest->loopOf(value->block)->header == value->block;
  }

  /// The width of the scalars that it works on; for a condition, any will do.
  static unsigned ownBits(const Value* value) {
    Type type = isCompare(value->op) || value->is(Op::Store) ? workingType(*value) : value->type;
    return type == i1 ? 64 : type.bits();
  }

  void findFloor(const Value* value) {
    Notes& notes = notes_[value->id];
    notes.floor = ownBits(value);
    notes.isGathered = std::ranges::count(plan_.reductions, value, &Reduction::phi) > 0;
    if (isLoopPhi(value)) {
      if (value->type == i1) notes.floor = 32;
      for (const Value* operand : value->operands()) demand(operand, notes.floor);
    }
    if (isLoopPhi(value) || isPlainAccess(value)) return;
    unsigned fromData = 0;
    unsigned fromMasks = 0;
    for (const Value* operand : value->operands()) {
      if (!plan_.varies(operand)) continue;
      unsigned& least = operand->type == i1 ? fromMasks : fromData;
      least = least == 0 ? notes_[operand->id].floor : std::min(least, notes_[operand->id].floor);
      notes.isGathered |= notes_[operand->id].isGathered;
    }
    if (fromData == 0) fromData = fromMasks != 0 ? fromMasks : 32;
    if (!notes.isGathered && !workingType(*value).isFloat() && !value->type.isFloat()) {
      notes.floor = std::min(notes.floor, fromData);
    }
  }

  void demand(const Value* value, unsigned bits) {
    if (plan_.varies(value)) notes_[value->id].demanded = std::max(notes_[value->id].demanded, bits);
  }

  void choose(const Value* value) {
    const Notes& notes = notes_[value->id];
    LaneForm& form = plan_.forms[value->id];
    if (isResizing(value)) {
      form = {notes.floor, true};
      return demand(value->operand(0), std::min({notes.demanded, value->type.bits(), value->operand(0)->type.bits()}));
    }
    if (value->type == i1 && !isCompare(value->op)) {
      form = {notes.floor, true};
      return;
    }
    for (unsigned bits = notes.floor; bits < ownBits(value); bits *= 2) {
      std::optional<LaneForm> narrow = narrowForm(value, bits);
      Type lanes = integerType(bits).withLanes(target_.vectorBytes * 8 / bits);
      if (!narrow || !target_.canSelect(narrowOp(value->op, *narrow), lanes)) continue;
      form = *narrow;
      for (const Value* operand : value->operands()) demand(operand, std::min(demandOnOperands(value), bits));
      return;
    }
    form = {ownBits(value), true};
    for (const Value* operand : value->operands()) demand(operand, demandOnOperands(value));
  }

  static bool keepsLowBits(const Value* value) {
    bool isRing = value->is(Op::Sub) || (isAssociative(value->op) && !isMinMax(value->op));
    return isRing || value->is(Op::Select) || value->is(Op::Phi) || (value->is(Op::Shl) && countOf(value) < 64);
  }

  /// Of a shift; 64 unless it is a constant in range.
  static unsigned countOf(const Value* shift) {
    const Value* count = shift->operand(1);
    return count->isConstant() && asUnsigned(count->type, count->bits()) < shift->type.bits() ? count->bits() : 64;
  }

  unsigned demandOnOperands(const Value* value) const {
    unsigned demanded = notes_[value->id].demanded;
    if (value->is(Op::And) && value->operand(1)->isConstant()) {
      return std::min<unsigned>(demanded, std::bit_width(asUnsigned(value->type, value->operand(1)->bits())));
    }
    if (keepsLowBits(value) && !isLoopPhi(value)) return demanded;
    return isShift(value->op) ? std::min(demanded + countOf(value), 64U) : 64;
  }

  bool fits(const Value* value, const Block* block, LaneForm form) const {
    Type lane = integerType(form.bits);
    Range room = form.isSigned ? fullRange(lane) : Range{0, static_cast<int64_t>(asUnsigned(lane, -1))};
    return isWithin(ranges_.at(value, block), room);
  }

  std::optional<LaneForm> narrowForm(const Value* value, unsigned bits) const {
    unsigned demanded = notes_[value->id].demanded;
    auto formThatHolds = [&](std::initializer_list<const Value*> held) -> std::optional<LaneForm> {
      for (LaneForm form : {LaneForm{bits, true}, LaneForm{bits, false}}) {
        if (std::ranges::all_of(held, [&](const Value* one) { return fits(one, value->block, form); })) return form;
      }
      return std::nullopt;
    };
    if (isShift(value->op) && countOf(value) >= bits) return std::nullopt;
    if (keepsLowBits(value)) return demanded <= bits ? LaneForm{bits, false} : formThatHolds({value});
    if (value->is(Op::ICmp) || isMinMax(value->op)) return formThatHolds({value->operand(0), value->operand(1)});
    if (value->is(Op::Abs) && fits(value->operand(0), value->block, {bits, true})) return LaneForm{bits, false};
    if (!isShift(value->op)) return std::nullopt;
    if (demanded + countOf(value) <= bits || fits(value->operand(0), value->block, {bits, false})) {
      return LaneForm{bits, false};
    }
    return value->is(Op::AShr) ? formThatHolds({value->operand(0)}) : std::nullopt;
  }

  Plan& plan_;
  const Ranges& ranges_;
  const TargetFacts& target_;
  std::vector<Notes> notes_;  ///< By value id.
};

}  // namespace

Op narrowOp(Op op, LaneForm form) {
  if (form.isSigned) return op;
  switch (op) {
    case Op::AShr: return Op::LShr;
    case Op::SMin: return Op::UMin;
    case Op::SMax: return Op::UMax;
    default: return op;
  }
}

void planForms(Plan& plan, std::span<const Value* const> values, const Ranges& ranges, const TargetFacts& target) {
  FormPlanner(plan, ranges, target).run(values);
}

}  // namespace midend
