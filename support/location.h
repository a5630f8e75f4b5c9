#pragma once

#include <cstdint>

namespace support {

/// The source position that an instruction of either IR came from. Line 0 means none.
struct Location {
  uint32_t line = 0;
  uint16_t column = 0;  ///< Stops growing at 65535.
  uint16_t file = 0;    ///< Index into the module's file names.
  uint32_t scope = 0;   ///< Index of the lexical or inlined scope; 0 without debug information.

  bool operator==(const Location&) const = default;
};

}  // namespace support
