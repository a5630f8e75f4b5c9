#pragma once

#include <string>
#include <string_view>

#include "frontend/preprocess/preprocess.h"

namespace frontend::preprocessor {

/// The `#define` lines that come before every file. They are gcc's, less those that invite code which sinter refuses.
std::string predefinedMacros(const Options& options, const PreprocessorSettings& settings);

/// The present time, or that of SOURCE_DATE_EPOCH, in a format of strftime.
std::string formatBuildTime(const char* format);
/// When a file was last changed. The build's time if that is unknown.
std::string formatFileTime(std::string_view path, const char* format);

}  // namespace frontend::preprocessor
