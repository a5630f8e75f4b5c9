#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace backend {

/// A test of the flags, named by what it means after `cmp a, b`. Each stands beside its inverse.
enum class Condition : uint8_t {
  Eq,
  Ne,
  Lt,  ///< Signed: these four read the overflow flag.
  Ge,
  Gt,
  Le,
  Below,  ///< Unsigned: these four read the carry flag.
  AboveEq,
  Above,
  BelowEq,
  Negative,  ///< The sign bit of the result alone.
  NotNegative,
  None,
};

constexpr Condition inverted(Condition condition) {
  return static_cast<Condition>(static_cast<uint8_t>(condition) ^ 1);
}
constexpr bool isEquality(Condition condition) {
  return condition == Condition::Eq || condition == Condition::Ne;
}
constexpr bool readsOverflow(Condition condition) {
  return condition >= Condition::Lt && condition <= Condition::Le;
}
constexpr bool readsCarry(Condition condition) {
  return condition >= Condition::Below && condition <= Condition::BelowEq;
}

/// The same test of `cmp b, a`. The sign tests have none.
std::optional<Condition> mirrored(Condition condition);

std::string_view nameOf(Condition condition);
std::optional<Condition> conditionNamed(std::string_view name);

}  // namespace backend
