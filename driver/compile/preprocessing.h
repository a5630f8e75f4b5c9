#pragma once

#include <string>
#include <string_view>

#include "frontend/preprocess/preprocess.h"

namespace driver {
struct Options;

/// What the options and the target say, with headers read from disk.
frontend::PreprocessorSettings preprocessorSettings(const Options& options, bool isAssembly);

/// Preprocesses a C or assembly file with the target's headers and macros. Prints its diagnostics.
frontend::Preprocessed preprocessFile(const Options& options, const std::string& name, std::string_view text,
                                      bool isAssembly);

/// The rule that tells make which files `target` is made from, as the -M options ask. `source` may be empty.
std::string makeRule(const Options& options, const std::string& target, const std::string& source,
                     const std::vector<frontend::Header>& headers);

/// A name as make reads it.
std::string quoteForMake(std::string_view name);

}  // namespace driver
