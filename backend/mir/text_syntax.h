#pragma once

#include <array>
#include <string_view>

/// Words that the printer and the parser share, in the order of their enumerations.
namespace backend {

constexpr std::array<std::string_view, 3> slotKindNames = {"local", "spill", "incoming"};
constexpr std::array<std::string_view, 3> extendNames = {"", "sext", "zext"};

}  // namespace backend
