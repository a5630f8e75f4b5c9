#include "driver/explain/json.h"

#include <fmt/core.h>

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
  std::string text;
  for (const std::string& item : items) text += text.empty() ? item : ',' + item;
  return '[' + text + ']';
}

std::string object(const std::vector<std::pair<std::string_view, std::string>>& members) {
  std::string text;
  for (const auto& [name, value] : members)
    text += fmt::format("{}{}:{}", text.empty() ? "" : ",", string(name), value);
  return '{' + text + '}';
}

}  // namespace driver::json
