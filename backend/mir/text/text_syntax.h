#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "backend/mir/function.h"

/// What the printer and the parsers share. Each list of words is in the order of its enumeration.
namespace backend {

/// Side tables grow with the highest register number, so the text may not name any number it likes.
constexpr uint32_t maxRegisterNumber = (1 << 23) - 1;

constexpr std::array<std::string_view, 4> slotKindNames = {"local", "spill", "incoming", "guard"};
constexpr std::array<std::string_view, 3> extendNames = {"", "sext", "zext"};
constexpr std::array<std::string_view, 4> unwindActionNames = {"", "saves", "restores", "links"};

struct FrameFlag {
  std::string_view word;
  bool MachineFunction::*member;
};
constexpr std::array<FrameFlag, 3> frameFlags = {{{"frame-pointer", &MachineFunction::hasFramePointer},
                                                  {"moves-stack-pointer", &MachineFunction::movesStackPointer},
                                                  {"reentered", &MachineFunction::isReentered}}};

}  // namespace backend
