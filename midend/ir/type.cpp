#include "midend/ir/type.h"

#include <algorithm>
#include <array>

namespace ir {
namespace {

constexpr auto scalarNames =
    std::to_array<std::string_view>({"void", "i1", "i8", "i16", "i32", "i64", "f32", "f64", "f80", "f128", "ptr"});
constexpr std::array<unsigned, 2> vectorBits = {128, 256};

}  // namespace

std::string toString(Type type) {
  std::string name(scalarNames[static_cast<size_t>(type.element)]);
  return type.isVector() ? name + 'x' + std::to_string(type.lanes) : name;
}

std::optional<Type> typeNamed(std::string_view name) {
  const auto* found = std::ranges::find(scalarNames, name.substr(0, name.find('x')));
  if (found == scalarNames.end()) return std::nullopt;
  Type element{static_cast<Scalar>(found - scalarNames.begin())};
  if (name == *found) return element;
  if (element.bits() < 8 || element.isPointer() || element.isWideFloat()) return std::nullopt;
  for (unsigned bits : vectorBits) {
    Type vector = element.withLanes(bits / element.bits());
    if (name == toString(vector)) return vector;
  }
  return std::nullopt;
}

}  // namespace ir
