#include "midend/utils/debug_promotion.h"

#include <algorithm>

#include "midend/ir/module.h"

namespace midend {
namespace {

using namespace ir;

/// How many scopes and variables one point looks at.
constexpr unsigned maxExamined = 4 * DebugPoint::maxBindings;

}  // namespace

DebugPromotion::DebugPromotion(Function& function, std::span<Value* const> slots, const std::vector<Value*>& current)
    : debug_(*function.debug), info_(*function.module.debug), current_(current), lastBlock_(slots.size(), UINT32_MAX) {
  for (uint32_t position = 0; position < slots.size(); ++position) positionOf_[slots[position]] = position;
  for (uint32_t index = 0; index < debug_.parts.size(); ++index) {
    DebugPart& part = debug_.parts[index];
    auto found = positionOf_.find(part.home.value);
    if (found == positionOf_.end()) continue;
    const DebugVariable& variable = info_.variables[part.variable];
    if (info_.hasTruthfulHome(variable)) {
      promoted_[{part.inlining, variable.scope}].push_back({variable.location.line, index, found->second});
    }
    part.home = {};
  }
  for (auto& [scope, variables] : promoted_) std::ranges::stable_sort(variables, {}, &Promoted::line);
}

void DebugPromotion::enter(const Block* block) {
  latestOriginal_ = 0;
  block_ = block->id;
  for (const Value* instruction : block->instructions()) {
    for (DebugBinding& binding : debug_.points[instruction->location.point].bindings) {
      if (binding.value.kind != DebugValue::Kind::Stored) continue;
      Value* held = heldBy(positionOf_.at(binding.value.value));
      binding.value = held != nullptr ? DebugValue::of(held, binding.value.addend) : DebugValue();
    }
  }
}

void DebugPromotion::visit(Value* instruction) {
  uint32_t& point = instruction->location.point;
  if (point == 0 || promoted_.empty()) return;
  if (point != latestOriginal_) {
    DebugPoint fuller = debug_.points[point];
    addBindings(fuller, instruction->location.line);
    latestPoint_ = debug_.add(std::move(fuller));
    latestOriginal_ = point;
  }
  point = latestPoint_;
}

/// Goes outwards through the scopes, and on through the callers of inlined code.
void DebugPromotion::addBindings(DebugPoint& point, uint32_t line) const {
  std::vector<DebugBinding> added;
  size_t room = DebugPoint::maxBindings - std::min(DebugPoint::maxBindings, point.bindings.size());
  uint32_t inlining = point.inlining;
  uint32_t scope = point.scope;
  for (unsigned examined = 0; scope != 0 && examined < maxExamined; ++examined) {
    if (auto found = promoted_.find({inlining, scope}); found != promoted_.end()) {
      const std::vector<Promoted>& variables = found->second;
      auto declared =
          variables.size() > room ? std::ranges::upper_bound(variables, line, {}, &Promoted::line) : variables.end();
      for (; declared != variables.begin() && added.size() < room && examined < maxExamined; ++examined) {
        const Promoted& variable = *--declared;
        bool isBound = std::ranges::count(point.bindings, variable.part, &DebugBinding::part) > 0;
        if (heldBy(variable.slot) && !isBound) {
          added.push_back({variable.part, DebugValue::of(heldBy(variable.slot))});
        }
      }
    }
    scope = info_.scopes[scope].parent;
    if (scope == 0 && inlining != 0) {
      const Inlining& call = debug_.inlinings[inlining];
      scope = call.scope;
      line = call.location.line;
      inlining = call.parent;
    }
  }
  point.bindings.insert(point.bindings.end(), added.rbegin(), added.rend());
}

}  // namespace midend
