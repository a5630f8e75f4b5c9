#pragma once

#include <array>
#include <cstdint>
#include <string_view>

/// What the printer and the parsers share. Each list of words is in the order of its enumeration.
namespace backend {

/// Side tables grow with the highest register number, so the text may not name any number it likes.
constexpr uint32_t maxRegisterNumber = (1 << 23) - 1;

constexpr std::array<std::string_view, 3> slotKindNames = {"local", "spill", "incoming"};
constexpr std::array<std::string_view, 3> extendNames = {"", "sext", "zext"};

}  // namespace backend
