#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "driver/options/options.h"

namespace driver {
class StageList;
struct Stage;
struct Unit;

/// The stages to run on one unit.
struct Plan {
  std::vector<const Stage*> stages;
  bool optimise = false;
  /// Whether the result is IR or machine IR as text, and not assembly.
  bool writesText = false;
  /// Opens that text, and tells a later compilation where to take it up: `// resume: -O2 --start-after=gvn:2`.
  std::string resumeLine;
};

/// What the `// resume:` line of a .ir or .mir file says. All defaults if there is no such line.
PassOptions readResumeLine(std::string_view text, const StageList& stages);

/// The command line has the last word over `resumed`.
Plan makePlan(const Options& options, const PassOptions& resumed, const Unit& unit, const StageList& stages);

}  // namespace driver
