#include "driver/testing/checks.h"

#include <fmt/core.h>

#include <filesystem>
#include <map>

#include "driver/options/options.h"
#include "driver/options/words.h"
#include "driver/system/files.h"
#include "driver/system/messages.h"
#include "driver/text/text.h"
#include "driver/toolchain/platform.h"
#include "support/errors.h"

namespace driver {
namespace {
namespace fs = std::filesystem;

bool isSource(const std::string& path) {
  Language language = languageOfPath(path);
  return language == Language::SysY || language == Language::C || language == Language::Ir || language == Language::Mir;
}

/// The files that the command line names or that its folders hold, each with the language that -x gives it.
std::map<std::string, Language> findFiles(const Options& options) {
  std::map<std::string, Language> files;
  for (const Input& input : options.inputs) {
    if (input.isOption) continue;
    Language language = input.language != Language::FromSuffix ? input.language : options.language;
    if (!fs::is_directory(input.path)) {
      requireReadable(input.path);
      files.emplace(fs::path(input.path).lexically_normal(), language);
      continue;
    }
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(input.path)) {
      if (entry.is_regular_file()) files.emplace(entry.path().lexically_normal(), language);
    }
  }
  return files;
}

std::vector<std::string> expectedSuffixes() {
  std::vector<std::string> suffixes = {".out", ".err", ".expected"};
  for (const Platform& platform : platforms) suffixes.push_back(fmt::format(".{}.s", platform.name));
  return suffixes;
}

/// For a file of expected results, its path without the suffix.
std::optional<std::string> caseOfExpected(const std::string& path) {
  for (const std::string& suffix : expectedSuffixes()) {
    if (path.ends_with(suffix)) return path.substr(0, path.size() - suffix.size());
  }
  return std::nullopt;
}

/// A misspelt name would otherwise make a case vanish without a word.
void warnIfOrphan(const std::string& path) {
  std::optional<std::string> name = caseOfExpected(path);
  if (!name || readFile(path, noSizeLimit).starts_with("\177ELF")) return;  // a.out
  for (const char* suffix : {".sy", ".sysy", ".SY", ".SYSY", ".c", ".ir", ".mir"}) {
    if (fileExists(*name + suffix)) return;
  }
  printMessage("warning", fmt::format("'{}' has no source beside it, so it is not tested", path));
}

/// Whether the options leave this target in.
bool allows(const Options& options, const Platform& platform) {
  return (options.platform == nullptr || options.platform == &platform) &&
         (options.march.empty() || platform.hasMarch(options.march));
}

/// Makes the checks of one source file.
class CaseReader {
 public:
  CaseReader(const Options& options, const std::string& source, Language language, std::vector<Check>& checks)
      : options_(options), source_(source), language_(language), checks_(checks) {
    try {
      caseFlags_ = firstLineWords(readFile(source), "flags");
      caseOptions_ = parseOptions(caseFlags_);
      if (caseOptions_.inputs.empty() && caseOptions_.language != Language::FromSuffix) {
        language_ = caseOptions_.language;
      }
    } catch (const support::UserError& error) {
      problem_ = error.what();
    }
  }

  void addRecording() {
    Language language = languageOfPath(source_);
    if (language != Language::SysY && language != Language::C) return;
    for (const std::string& suffix : expectedSuffixes()) {
      if (fileExists(withSuffix(source_, suffix))) return;
    }
    const Platform& platform = options_.chosenPlatform();
    add(Check::Kind::Record, ".out", "recording", {fmt::format("--target={}", platform.name), "-O2", "--checked"},
        &platform);
  }

  void addGrading() {
    const Platform& platform = options_.chosenPlatform();
    if (!allows(caseOptions_, platform)) return;
    add(Check::Kind::Graded, ".out", std::string(platform.name), {fmt::format("--target={}", platform.name), "-O2"},
        &platform);
  }

  void addChecks() {
    if (!options_.gradedCompiler.empty()) return addGrading();
    for (const Platform& platform : platforms) {
      if (!allows(options_, platform) || !allows(caseOptions_, platform)) continue;
      std::string target = fmt::format("--target={}", platform.name);
      bool runs = platform.isPrimary || options_.platform != nullptr || caseOptions_.platform != nullptr;
      for (bool optimise : {false, true}) {
        if (!runs || options_.passes.optimise == !optimise || caseOptions_.passes.optimise == !optimise) continue;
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
    if (kind != Check::Kind::Record && !fileExists(expectedFile)) return;
    for (const std::string& flag : options_.forwardedFlags) {
      if (platform != nullptr || !flag.starts_with("-march")) flags.push_back(flag);
    }
    append(flags, caseFlags_);
    checks_.push_back({kind, source_, std::string(nameOf(language_)), expectedFile, platform, flags,
                       fmt::format("{} ({})", source_, label), problem_});
  }

  const Options& options_;
  const std::string& source_;
  Language language_;
  std::vector<Check>& checks_;
  std::vector<std::string> caseFlags_;
  Options caseOptions_;
  std::string problem_;
};

}  // namespace

std::vector<Check> findChecks(const Options& options) {
  std::vector<Check> checks;
  for (const auto& [path, language] : findFiles(options)) {
    if (isSource(path)) CaseReader(options, path, language, checks).addChecks();
    warnIfOrphan(path);
  }
  return checks;
}

std::vector<Check> findUnrecorded(const Options& options) {
  std::vector<Check> checks;
  for (const auto& [path, language] : findFiles(options)) {
    if (isSource(path)) CaseReader(options, path, language, checks).addRecording();
  }
  return checks;
}

}  // namespace driver
