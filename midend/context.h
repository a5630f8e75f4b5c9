#pragma once

#include <string>
#include <vector>

#include "midend/ir/target_facts.h"
#include "support/location.h"
#include "support/statistics.h"

namespace midend {

/// Something that --remarks tells the user.
struct Remark {
  support::Location location;
  std::string message;
};

/// What every pass is given besides the code.
struct Context {
  const ir::TargetFacts& target;
  support::Statistics& statistics;
  std::vector<Remark>* remarks = nullptr;  ///< Null unless they are wanted.

  void count(std::string_view statistic, uint64_t times = 1) const { statistics.count(statistic, times); }
  void remark(support::Location location, std::string_view message) const;
};

}  // namespace midend
