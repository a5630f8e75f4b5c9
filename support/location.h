#pragma once

#include <cstdint>

namespace support {

/// The source position that an instruction of either IR came from. Line 0 means none.
struct Location {
  uint32_t line = 0;
  uint16_t column = 0;  ///< Stops growing at 65535.
  uint16_t file = 0;    ///< Index into the module's file names.
  uint32_t point = 0;   ///< Under -g, the function's ir::DebugPoint for this place; 0 for none.

  bool operator==(const Location&) const = default;
};

}  // namespace support
