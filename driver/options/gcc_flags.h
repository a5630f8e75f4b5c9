#pragma once

#include <string_view>

namespace driver {
struct ParsedOptions;

/// These obey `-fNAME`, `-mNAME` and `-std=NAME`, or throw a UserError. A flag is ignored only if no program could
/// tell.
void applyFeatureFlag(ParsedOptions& options, std::string_view name);
void applyMachineFlag(std::string_view name);
void applyStandard(ParsedOptions& options, std::string_view name);

}  // namespace driver
