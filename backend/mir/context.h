#pragma once

#include <string_view>

#include "support/statistics.h"

namespace backend {

/// What every machine pass is given besides the code.
struct Context {
  /// No instruction reads more registers of one bank than this, beside fixed ones.
  static constexpr unsigned minRegisterLimit = 5;

  support::Statistics& statistics;
  bool optimise = false;  ///< -O2.
  bool verify = false;    ///< Check each register allocation symbolically.
  /// To stress the allocators: if not 0, they use only this many registers of each bank, at least minRegisterLimit.
  unsigned registerLimit = 0;

  void count(std::string_view statistic, uint64_t times = 1) const { statistics.count(statistic, times); }
};

}  // namespace backend
