#include "driver/toolchain.h"

#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>

#include "driver/messages.h"
#include "driver/platform.h"
#include "driver/system/files.h"
#include "driver/text.h"
#include "support/diagnostics.h"
#include "support/errors.h"
#include "support/warnings.h"

namespace driver {
namespace {

/// The library is in lib/sinter: beside the executable in a build folder, and beside bin once installed.
std::string libraryFile(const std::string& name) {
  std::filesystem::path folder = std::filesystem::path(ownExecutable()).parent_path();
  if (!fileExists(folder / "lib/sinter")) folder = folder.parent_path();
  std::string path = folder / "lib/sinter" / name;
  if (!fileExists(path)) throw support::UserError(fmt::format("'{}' is missing; build or install sinter again", path));
  return path;
}

std::string runtimeFile(const Platform& platform, std::string_view name) {
  return libraryFile(fmt::format("{}/{}", platform.name, name));
}

/// `program` and `package` are the native names, from which Debian's cross names follow.
Command toolFor(const Platform& platform, const std::string& program, const std::string& package) {
  if (platform.isHost()) return {{program}, package};
  return {{platform.triple() + "-" + program}, fmt::format("{}-{}", package, platform.crossSuffix)};
}

/// One `cpp` serves both targets, because everything that it knows about its own is switched off.
std::vector<std::string> preprocessorSetup(const Options& options) {
  std::vector<std::string> words = {"cpp", "-xc", "-std=c17", "-pedantic-errors", "-undef", "-nostdinc"};
  words.emplace_back("-fno-extended-identifiers");  // Or it would rewrite a stray full-width character as an escape.
  for (std::string_view macro : {"__sinter__", "__linux__", "__unix__", "__LP64__", "__STDC_NO_ATOMICS__",
                                 "__STDC_NO_COMPLEX__", "__STDC_NO_THREADS__", "__STDC_NO_VLA__"}) {
    words.push_back(fmt::format("-D{}", macro));
  }
  words.push_back(fmt::format("-D{}", options.chosenPlatform().macro));
  words.emplace_back(wantsColour(STDERR_FILENO) ? "-fdiagnostics-color=always" : "-fdiagnostics-color=never");
  if (options.warnings.hideAll) words.emplace_back("-w");
  if (options.warnings.severityOf(support::Warning::Cpp, false) == support::Severity::Error)
    words.emplace_back("-Werror");
  return words;
}

}  // namespace

std::string Toolchain::preprocess(const std::string& path, const std::string& object) {
  Command command = {preprocessorSetup(options_), "cpp"};
  append(command.words, options_.preprocessorFlags);
  append(command.words, {"-isystem", libraryFile("include")});
  // A terminal, a pipe or a device is read here, where its size is limited.
  bool isStream = path == "-" || !std::filesystem::is_regular_file(path);
  if (isStream) command.input = scratch_.write("stdin", readFile(path));
  // cpp writes to its second operand, so no word from the user may pose as a first one: hence -o and asOperand().
  append(command.words, {"-o", "-", isStream ? "-" : asOperand(path)});

  const DependencyOptions& rules = options_.dependencies;
  if (!rules.alongside && !rules.instead) return run(command);

  std::string ruleFile = scratch_.newPath("rule.d");
  append(command.words, {rules.systemHeaders ? "-MD" : "-MMD", "-MF", ruleFile});
  if (!rules.hasTarget) append(command.words, {"-MQ", asOperand(object)});
  std::string text = run(command);
  if (rules.instead && rules.file.empty()) return readFile(ruleFile);
  writeOutput(cleanup_, rules.file.empty() ? withSuffix(object, ".d") : rules.file, readFile(ruleFile));
  return rules.instead ? "" : text;
}

std::string Toolchain::assemble(const Platform& platform, const std::string& path) {
  std::string object = scratch_.newPath("code.o");
  Command command = toolFor(platform, "as", "binutils");
  append(command.words, {asOperand(path), "-o", object});
  run(command);
  return object;
}

std::string Toolchain::link(const LinkJob& job) {
  Command command = job.hasSysy && !job.needsCLibrary ? linkStandalone(job) : linkWithCLibrary(job);
  if (job.needsAvx2) command.words.push_back(runtimeFile(*job.platform, "check_processor.o"));
  std::string executable = scratch_.newPath("program");
  append(command.words, {"-o", executable});
  run(command);
  return executable;
}

Command Toolchain::linkStandalone(const LinkJob& job) {
  Command command = toolFor(*job.platform, "ld", "binutils");
  append(command.words, {"-static", "-z", "noexecstack", runtimeFile(*job.platform, "standalone.o")});
  for (const std::string& word : job.words) {
    append(command.words, word.starts_with("-Wl,") ? split(word.substr(4), ',') : std::vector{word});
  }
  return command;
}

/// gcc knows where the distribution keeps the C library and its start-up files.
Command Toolchain::linkWithCLibrary(const LinkJob& job) {
  Command command = toolFor(*job.platform, "gcc", "gcc");
  append(command.words, job.words);
  append(command.words, {runtimeFile(*job.platform, "libhosted.a"), "-Wl,--as-needed", "-lm"});
  return command;
}

std::string Toolchain::run(Command command) {
  if (options_.verbose) printError(quoteWords(command.words) + "\n");
  if (command.input.empty()) command.input = "/dev/null";
  command.scratch = scratch_.path();
  Outcome outcome = runCaptured(cleanup_, command);
  printError(outcome.errors);
  if (!outcome.succeeded()) throw support::UserError(fmt::format("'{}' {}", command.words.front(), outcome.describe()));
  return std::move(outcome.output);
}

Command commandToRun(const Platform& platform, const std::string& executable) {
  if (platform.isHost()) return {{executable}};
  return {{fmt::format("qemu-{}", platform.name), "-L", "/usr/" + platform.triple(), executable}, "qemu-user"};
}

}  // namespace driver
