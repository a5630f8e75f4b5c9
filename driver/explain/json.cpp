#include "driver/explain/json.h"

#include <fmt/core.h>

#include "driver/text.h"

namespace driver::json {

std::string string(std::string_view text) {
  std::string quoted = "\"";
  for (unsigned char byte : text) {
    if (byte == '\n') {
      quoted += "\\n";
    } else if (byte < ' ' || byte == '"' || byte == '\\' || byte == '<') {
      quoted += fmt::format("\\u{:04x}", byte);
    } else {
      quoted += static_cast<char>(byte);
    }
  }
  return quoted + '"';
}

std::string array(const std::vector<std::string>& items) {
  return '[' + join(items, ",") + ']';
}

std::string object(const std::vector<std::pair<std::string_view, std::string>>& members) {
  std::vector<std::string> entries;
  entries.reserve(members.size());
  for (const auto& [name, value] : members) entries.push_back(string(name) + ':' + value);
  return '{' + join(entries, ",") + '}';
}

}  // namespace driver::json
