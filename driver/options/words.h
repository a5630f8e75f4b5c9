#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Options that stand for other words of the command line.
namespace driver {

/// Splits at white space, with a shell's quotes. `source` is for the message if that fails.
std::vector<std::string> splitWords(std::string_view text, std::string_view source);

/// Replaces each `@FILE` by the words in that file. If there is no such file, the word stays.
std::vector<std::string> expandResponseFiles(const std::vector<std::string>& words);

/// Replaces `-Wp,A,B` and `-Xpreprocessor A` by the options that they hold.
std::vector<std::string> unwrapPreprocessorFlags(const std::vector<std::string>& words);

/// The words that follow `// LABEL:` on the first line of `text`; none if the line is something else.
std::vector<std::string> firstLineWords(std::string_view text, std::string_view label);

}  // namespace driver
