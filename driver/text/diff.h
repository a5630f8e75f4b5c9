#pragma once

#include <string>
#include <string_view>

namespace driver {

/// The lines that differ, with some context, as `diff -u` shows them.
std::string unifiedDiff(std::string_view before, std::string_view after, std::string_view beforeName,
                        std::string_view afterName, bool colour);

}  // namespace driver
