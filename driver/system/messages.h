#pragma once

#include <string_view>

namespace driver {

/// Whether what goes to this file descriptor may be coloured: it is a terminal, and NO_COLOR is not set.
bool wantsColour(int descriptor);

/// Prints `sinter: KIND: TEXT` on standard error, for messages that have no place in a source file.
void printMessage(std::string_view kind, std::string_view text);

}  // namespace driver
