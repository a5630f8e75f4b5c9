#include "driver/testing/checks.h"

#include <fmt/core.h>

#include <filesystem>
#include <set>

#include "driver/options.h"
#include "driver/platform.h"
#include "driver/system/files.h"
#include "driver/text.h"
#include "support/errors.h"

namespace driver {
namespace {
namespace fs = std::filesystem;

bool isSource(const std::string& path) {
  Language language = languageOfPath(path);
  return language == Language::SysY || language == Language::C || language == Language::Ir || language == Language::Mir;
}

std::set<std::string> findSources(const Options& options) {
  std::set<std::string> sources;
  for (const Input& input : options.inputs) {
    if (input.isOption) continue;
    if (!fs::is_directory(input.path)) {
      requireReadable(input.path);
      if (isSource(input.path)) sources.insert(fs::path(input.path).lexically_normal());
      continue;
    }
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(input.path)) {
      if (entry.is_regular_file() && isSource(entry.path())) sources.insert(entry.path().lexically_normal());
    }
  }
  return sources;
}

/// Whether the options leave this target in.
bool allows(const Options& options, const Platform& platform) {
  return (options.platform == nullptr || options.platform == &platform) &&
         (options.march.empty() || platform.hasMarch(options.march));
}

/// Makes the checks of one source file.
class CaseReader {
 public:
  CaseReader(const Options& options, const std::string& source, std::vector<Check>& checks)
      : options_(options), source_(source), checks_(checks) {
    try {
      caseFlags_ = firstLineWords(readFile(source), "flags");
      caseOptions_ = parseOptions(caseFlags_);
    } catch (const support::UserError& error) {
      problem_ = error.what();
    }
  }

  void addChecks() {
    for (const Platform& platform : platforms) {
      if (!allows(options_, platform) || !allows(caseOptions_, platform)) continue;
      std::string target = fmt::format("--target={}", platform.name);
      for (bool optimise : {false, true}) {
        if (options_.passes.optimise == !optimise || caseOptions_.passes.optimise == !optimise) continue;
        const char* level = optimise ? "-O2" : "-O0";
        add(Check::Kind::Run, ".out", fmt::format("{} {}", platform.name, level), {target, level}, &platform);
      }
      add(Check::Kind::Assembly, fmt::format(".{}.s", platform.name), fmt::format("{} assembly", platform.name),
          {target, "-O2", "-S"}, &platform);
    }
    add(Check::Kind::Diagnostics, ".err", "diagnostics", {"-S"}, nullptr);
    add(Check::Kind::PassOutput, ".expected", "pass output", {"-S"}, nullptr);
  }

 private:
  void add(Check::Kind kind, const std::string& suffix, const std::string& label, std::vector<std::string> flags,
           const Platform* platform) {
    std::string expectedFile = withSuffix(source_, suffix);
    if (!fileExists(expectedFile)) return;
    for (const std::string& flag : options_.forwardedFlags) {
      if (platform != nullptr || !flag.starts_with("-march")) flags.push_back(flag);
    }
    append(flags, caseFlags_);
    checks_.push_back({kind, source_, expectedFile, platform, flags, fmt::format("{} ({})", source_, label), problem_});
  }

  const Options& options_;
  const std::string& source_;
  std::vector<Check>& checks_;
  std::vector<std::string> caseFlags_;
  Options caseOptions_;
  std::string problem_;
};

}  // namespace

std::vector<Check> findChecks(const Options& options) {
  std::vector<Check> checks;
  for (const std::string& source : findSources(options)) CaseReader(options, source, checks).addChecks();
  return checks;
}

}  // namespace driver
