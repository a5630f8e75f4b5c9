#include "frontend/sema/suggestions.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

namespace frontend {
namespace {

constexpr size_t longestCompared = 40;

/// How many letters must be added, dropped, changed or exchanged with a neighbour. Case is free.
size_t editDistance(std::string_view from, std::string_view to) {
  std::array<std::array<size_t, longestCompared + 1>, longestCompared + 1> cost;  // NOLINT: filled before it is read
  auto same = [&](size_t i, size_t j) { return std::tolower(from[i - 1]) == std::tolower(to[j - 1]); };
  for (size_t i = 0; i <= from.size(); ++i) {
    for (size_t j = 0; j <= to.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + !same(i, j)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost[from.size()][to.size()];
}

struct Header {
  std::string_view file;
  std::string_view names;
};

constexpr auto headers = std::to_array<Header>({
    {"stdio.h", " printf fprintf sprintf snprintf scanf puts putchar getchar fgets fopen stdin stdout stderr EOF "},
    {"stdlib.h", " malloc calloc realloc free exit abort atoi abs rand srand qsort "},
    {"string.h", " strlen strcmp strcpy strcat strchr memset memcpy memmove memcmp "},
    {"math.h", " sqrt pow sin cos exp log fabs floor ceil "},
    {"ctype.h", " isalpha isdigit isspace tolower toupper "},
    {"stdbool.h", " true false "},
    {"stddef.h", " NULL offsetof "},
    {"limits.h", " INT_MAX INT_MIN "},
    {"assert.h", " assert "},
});

}  // namespace

void NearestName::consider(std::string_view candidate) {
  size_t longer = std::max(candidate.size(), unknown_.size());
  if (longer > longestCompared || longer - std::min(candidate.size(), unknown_.size()) > bestDistance_) return;
  size_t distance = editDistance(unknown_, candidate);
  if (distance > bestDistance_) return;
  best_ = candidate;
  bestDistance_ = distance;
}

std::string NearestName::suggestion() const {
  return best_.empty() ? "" : fmt::format("; did you mean '{}'?", best_);
}

std::string_view headerThatDeclares(std::string_view name) {
  std::string word = fmt::format(" {} ", name);
  for (const Header& header : headers) {
    if (header.names.find(word) != std::string_view::npos) return header.file;
  }
  return {};
}

}  // namespace frontend
