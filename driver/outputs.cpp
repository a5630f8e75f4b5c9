#include "driver/outputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "driver/options/options.h"
#include "driver/system/files.h"
#include "driver/toolchain/toolchain.h"
#include "support/errors.h"

namespace driver {
namespace {

bool hasSourceSuffix(const std::string& path) {
  Language language = languageOfPath(path);
  return language == Language::SysY || language == Language::C || language == Language::Header ||
         language == Language::AssemblyWithMacros;
}

}  // namespace

void requireDistinct(const std::string& output, const std::string& input) {
  if (output != "-" && isSameFile(output, input == "-" ? "/dev/stdin" : input)) {
    throw support::UserError(fmt::format("the output '{}' would overwrite the input '{}'", output, input));
  }
}

void requireNotSource(const std::string& output) {
  std::error_code missing;
  std::string linkedTo = std::filesystem::canonical(output, missing);
  // `-o /dev/stdout > new.c` replaces nothing.
  if (missing || !isRegularFile(output) || output.starts_with("/dev/std")) return;
  if (hasSourceSuffix(output) || hasSourceSuffix(linkedTo)) {
    throw support::UserError(
        fmt::format("the output '{}' would overwrite a source file; is the output's name missing?", output));
  }
}

std::vector<std::string> outputsOfToolOptions(const std::vector<std::string>& words) {
  constexpr std::string_view writers[] = {"-o",           "--output", "-Map", "--Map", "--dependency-file",
                                          "--out-implib", "--MD"};
  auto writes = [&](std::string_view flag) { return std::ranges::count(writers, flag) > 0; };
  std::vector<std::string> flags = asLinkerWords(words);
  std::vector<std::string> outputs;
  for (size_t index = 0; index < flags.size(); ++index) {
    const std::string& flag = flags[index];
    size_t equals = flag.find('=');
    if (writes(flag) && index + 1 < flags.size()) outputs.push_back(flags[index + 1]);
    bool isListing = flag.starts_with("-a");
    if (equals != std::string::npos && (isListing || writes(flag.substr(0, equals)))) {
      outputs.push_back(flag.substr(equals + 1));
    }
  }
  return outputs;
}

}  // namespace driver
