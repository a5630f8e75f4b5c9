#pragma once

#include <string_view>

namespace driver {
struct ParsedOptions;

/// Obeys `-fNAME`, or throws a UserError. A flag is ignored only if no program could tell.
void applyFeatureFlag(ParsedOptions& options, std::string_view name);

/// Obeys `-std=NAME`, or throws a UserError.
void applyStandard(ParsedOptions& options, std::string_view name);

}  // namespace driver
