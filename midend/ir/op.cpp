#include "midend/ir/op.h"

#include <algorithm>
#include <array>

namespace ir {
namespace {

// clang-format off
constexpr auto opNames = std::to_array<std::string_view>({
    "const", "param", "slot", "symbol",
    "add", "sub", "mul", "sdiv", "udiv", "srem", "urem", "and", "or", "xor", "shl", "lshr", "ashr",
    "smulhigh", "umulhigh", "smin", "smax", "umin", "umax",
    "fadd", "fsub", "fmul", "fdiv",
    "abs", "fneg", "fabs",
    "trunc", "zext", "sext", "fptrunc", "fpext", "sitofp", "uitofp", "fptosi", "fptoui",
    "bitcast", "ptrtoint", "inttoptr",
    "icmp", "fcmp", "select", "phi",
    "address", "load", "store", "fill", "copy", "call", "result", "vastart",
    "splat", "iota", "extract", "insert", "reverse", "reduce", "load-interleaved", "store-interleaved",
    "jump", "branch", "switch", "return", "unreachable"});
// clang-format on
static_assert(opNames.size() == static_cast<size_t>(Op::Unreachable) + 1);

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
  return opNames[static_cast<size_t>(op)];
}

std::string_view nameOf(Predicate predicate) {
  return predicates[static_cast<size_t>(predicate)].name;
}

std::optional<Op> opNamed(std::string_view name) {
  const auto* found = std::ranges::find(opNames, name);
  if (found == opNames.end()) return std::nullopt;
  return static_cast<Op>(found - opNames.begin());
}

std::optional<Predicate> predicateNamed(std::string_view name) {
  const auto* found = std::ranges::find(predicates, name, &PredicateRow::name);
  if (found == predicates.end()) return std::nullopt;
  return static_cast<Predicate>(found - predicates.begin());
}

}  // namespace ir
