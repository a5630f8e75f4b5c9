#pragma once

#include <string>
#include <vector>

/// The checks that keep an output from replacing the user's work. Each throws a UserError.
namespace driver {

/// `output` must not be the file `input`. Either may be `-`.
void requireDistinct(const std::string& output, const std::string& input);

/// `output` must not be an existing source file, which a forgotten name after `-o` would make it.
void requireNotSource(const std::string& output);

/// The files that these options of the linker or the assembler, such as `-Wl,-Map,FILE`, make it write.
std::vector<std::string> outputsOfToolOptions(const std::vector<std::string>& words);

}  // namespace driver
