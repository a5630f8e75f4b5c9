#include "midend/ir/op.h"

#include <algorithm>
#include <array>

namespace ir {
namespace {

struct PredicateRow {
  std::string_view name;
  Predicate swapped;
  Predicate inverted;
};
using enum Predicate;
constexpr std::array<PredicateRow, 10> predicates = {{
    {"eq", Eq, Ne},
    {"ne", Ne, Eq},
    {"lt", Gt, Ge},
    {"le", Ge, Gt},
    {"gt", Lt, Le},
    {"ge", Le, Lt},
    {"ult", UGt, UGe},
    {"ule", UGe, UGt},
    {"ugt", ULt, ULe},
    {"uge", ULe, ULt},
}};

}  // namespace

Predicate swapped(Predicate predicate) {
  return predicates[static_cast<size_t>(predicate)].swapped;
}

Predicate inverted(Predicate predicate) {
  return predicates[static_cast<size_t>(predicate)].inverted;
}

std::string_view nameOf(Op op) {
  return infoOf(op).name;
}

std::string_view nameOf(Predicate predicate) {
  return predicates[static_cast<size_t>(predicate)].name;
}

std::optional<Op> opNamed(std::string_view name) {
  const auto* found = std::ranges::find(opTable, name, &OpInfo::name);
  if (found == opTable.end()) return std::nullopt;
  return found->op;
}

std::optional<Predicate> predicateNamed(std::string_view name) {
  const auto* found = std::ranges::find(predicates, name, &PredicateRow::name);
  if (found == predicates.end()) return std::nullopt;
  return static_cast<Predicate>(found - predicates.begin());
}

}  // namespace ir
