#pragma once

#include <cstdint>
#include <map>
#include <string_view>

namespace support {

/// Counts how often each transformation fired, for --stats.
class Statistics {
 public:
  explicit Statistics(bool enabled = true) : enabled_(enabled) {}

  /// `name` is PASS.WHAT and must be a string literal.
  void count(std::string_view name, uint64_t times = 1);

  const std::map<std::string_view, uint64_t>& counts() const { return counts_; }

 private:
  bool enabled_;
  std::map<std::string_view, uint64_t> counts_;
};

}  // namespace support
