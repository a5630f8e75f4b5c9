#include "backend/mir/condition.h"

#include <algorithm>
#include <array>

namespace backend {
namespace {

constexpr std::array<std::string_view, static_cast<size_t>(Condition::None)> names = {
    "eq", "ne", "lt", "ge", "gt", "le", "ult", "uge", "ugt", "ule", "neg", "nonneg"};

}  // namespace

std::optional<Condition> mirrored(Condition condition) {
  switch (condition) {
    case Condition::Eq:
    case Condition::Ne: return condition;
    case Condition::Lt: return Condition::Gt;
    case Condition::Gt: return Condition::Lt;
    case Condition::Le: return Condition::Ge;
    case Condition::Ge: return Condition::Le;
    case Condition::Below: return Condition::Above;
    case Condition::Above: return Condition::Below;
    case Condition::BelowEq: return Condition::AboveEq;
    case Condition::AboveEq: return Condition::BelowEq;
    default: return std::nullopt;
  }
}

std::string_view nameOf(Condition condition) {
  return names[static_cast<size_t>(condition)];
}

std::optional<Condition> conditionNamed(std::string_view name) {
  const auto* found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Condition>(found - names.begin());
}

}  // namespace backend
