#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace driver {

/// The pieces between separators. A separator at the very end starts no further piece.
std::vector<std::string> split(std::string_view text, char separator);

std::string join(const std::vector<std::string>& pieces, std::string_view separator);

inline std::vector<std::string> splitLines(std::string_view text) {
  return split(text, '\n');
}

inline void append(std::vector<std::string>& words, const std::vector<std::string>& more) {
  words.insert(words.end(), more.begin(), more.end());
}

}  // namespace driver
