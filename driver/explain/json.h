#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Writes the page's data. Each function returns JSON text, and the last two take it too.
namespace driver::json {

/// Safe inside a script element: it holds no `<`.
std::string string(std::string_view text);
std::string array(const std::vector<std::string>& items);
std::string object(const std::vector<std::pair<std::string_view, std::string>>& members);

}  // namespace driver::json
