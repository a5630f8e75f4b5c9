#pragma once

#include <string>
#include <string_view>

namespace driver {

/// Whether what goes to this file descriptor may be coloured: it is a terminal, and NO_COLOR is not set.
bool wantsColour(int descriptor);

/// Prints `sinter: KIND: TEXT` on standard error, for messages that have no place in a source file.
void printMessage(std::string_view kind, std::string_view text);

/// The lines that differ, with some context, as `diff -u` shows them.
std::string unifiedDiff(std::string_view before, std::string_view after, std::string_view beforeName,
                        std::string_view afterName, bool colour);

}  // namespace driver
