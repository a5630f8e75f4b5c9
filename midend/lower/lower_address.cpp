#include "midend/lower/lower_address.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "midend/analysis/loops.h"
#include "midend/analysis/objects.h"
#include "midend/analysis/ranges.h"
#include "midend/context.h"
#include "midend/lower/subscript_splitter.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

constexpr int64_t maxScale = 8;

struct Step {
  Value* index;
  int64_t stride;
  bool isNonNegative;
};

class AddressLowering {
 public:
  AddressLowering(const Function& function, const TargetFacts& target)
      : target_(target),
        loops_(function),
        ranges_(function, loops_.dominators()),
        splitter_(function, loops_.dominators(), ranges_) {}

  Value* lower(Value* address) const {
    int64_t offset = address->offset();
    std::vector<Step> steps;
    for (unsigned i = 0; i < address->indexCount(); ++i) {
      if (std::optional<Step> step = makeStep(address, i, offset)) steps.push_back(*step);
    }
    std::ranges::stable_sort(steps, {},
                             [&](const Step& step) { return step.index->block ? loops_.depth(step.index->block) : 0; });

    Builder builder(address);
    Value* pointer = address->operand(0);
    for (const Step& step : steps) {
      bool takesOffset = &step == &steps.back() && keepsOffset(address, step);
      pointer = emitStep(builder, pointer, step, takesOffset ? std::exchange(offset, 0) : 0);
    }
    return offset == 0 ? pointer : builder.offset(pointer, offset);
  }

 private:
  /// Where an access cannot add both an index and an offset, neighbouring elements share the sum of base and index.
  /// A lone one keeps its offset, which the back end can then add to the base before the loop.
  bool keepsOffset(const Value* address, const Step& last) const {
    if (target_.hasIndexWithOffset) return true;
    return target_.hasIndex && last.index->hasOneUse() && last.index->firstUser() == address && isOnlyAccessed(address);
  }

  /// Moves the subscript's constant part to `offset`. Gives nothing if that was all of it.
  std::optional<Step> makeStep(Value* address, unsigned position, int64_t& offset) const {
    Value* index = address->index(position);
    auto [stride, extent] = address->dimension(position);
    if (index->isConstant()) {
      offset = wrappingAdd(offset, wrappingMultiply(index->bits(), stride));
      return std::nullopt;
    }
    if (auto [variable, base, moved] = splitter_.split(address, position); moved != 0) {
      offset = wrappingAdd(offset, wrappingMultiply(moved, stride));
      Builder builder(address);
      Value* rest = emitBinaryWith(builder, Op::Add, variable, base);
      return Step{rest, stride, base == 0 && ranges_.isNonNegative(variable, address->block)};
    }
    bool isAccessed = isOnlyAccessed(address);
    // An access in bounds has no negative subscript.
    bool startsObject =
        address->indexCount() == 1 && address->offset() == 0 && stride > 0 && objectSize(address->operand(0)) > 0;
    return Step{index, stride,
                (isAccessed && (extent != 0 || startsObject)) || ranges_.isNonNegative(index, address->block)};
  }

  Value* emitStep(Builder& builder, Value* base, const Step& step, int64_t offset) const {
    int64_t largestScale = target_.hasIndex ? maxScale : 1;
    bool isScale = step.stride > 0 && step.stride <= largestScale && std::has_single_bit(magnitude(step.stride));
    if (isScale && target_.hasNarrowIndex) return builder.address(base, step.index, step.stride, offset);
    // Where a 32-bit index costs an extension, one with zeros is usually free.
    bool prefersSign = target_.hasNarrowIndex || target_.keepsWordsSignExtended;
    Value* index = builder.resize(step.index, i64, prefersSign || !step.isNonNegative);
    if (isScale) return builder.address(base, index, step.stride, offset);
    return builder.address(base, emitBinaryWith(builder, Op::Mul, index, step.stride), 1, offset);
  }

  const TargetFacts& target_;
  Loops loops_;
  Ranges ranges_;
  SubscriptSplitter splitter_;
};

}  // namespace

bool lowerAddresses(Function& function, Context& context) {
  std::vector<Value*> addresses;
  for (const Block* block : function.blocks()) {
    for (Value* instruction : block->instructions()) {
      if (instruction->is(Op::Address) && instruction->indexCount() > 0) addresses.push_back(instruction);
    }
  }
  if (addresses.empty()) return false;
  AddressLowering lowering(function, context.target);
  for (Value* address : addresses) address->replaceWith(lowering.lower(address));
  context.count("lower-address.address", addresses.size());
  return true;
}

}  // namespace midend
