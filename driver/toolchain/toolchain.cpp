#include "driver/toolchain/toolchain.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "driver/system/files.h"
#include "driver/text/text.h"
#include "driver/toolchain/platform.h"
#include "support/errors.h"

namespace driver {
namespace {

/// Goes into an object whose code not every x86-64 processor runs, so that a later link adds the check.
constexpr std::string_view avx2Mark = "sinter: code for x86-64-v3";

std::string runtimeFile(const Platform& platform, std::string_view name) {
  return libraryFile(fmt::format("{}/{}", platform.name, name));
}

/// `program` and `package` are the native names, from which Debian's cross names follow.
Command toolFor(const Platform& platform, const std::string& program, const std::string& package) {
  if (platform.isHost()) return {{program}, package};
  return {{platform.triple() + "-" + program}, fmt::format("{}-{}", package, platform.crossSuffix)};
}

bool hasAny(const LinkJob& job, std::initializer_list<std::string_view> options) {
  return std::ranges::find_first_of(job.words, options) != job.words.end();
}

/// Whether the result is a program that the C library starts.
bool startsAtMain(const LinkJob& job) {
  return !hasAny(job, {"-shared", "-r", "-nostdlib", "-nostartfiles", "-nodefaultlibs"});
}

}  // namespace

void LinkJob::addOption(const std::string& word) {
  bool isForLd = word.starts_with("-Wl,") || word == "-Xlinker" || (!words.empty() && words.back() == "-Xlinker");
  bool suitsLdAlone = isForLd || word.starts_with("-L") || word == "-static" || word == "-s" || word == "-no-pie";
  if (!suitsLdAlone) needsCLibrary = true;
  words.push_back(word);
}

void LinkJob::addFile(const std::string& path) {
  words.push_back(asOperand(path));
  bool isObject = path.ends_with(".o");
  std::string bytes = isObject || path.ends_with(".a") ? readFile(path, noSizeLimit) : "";
  auto holds = [&](std::string_view text) { return bytes.find(text) != std::string::npos; };
  hasSysy |= holds(sysyMark);
  needsCLibrary |= !isObject || !holds(sysyMark) || holds("__stack_chk_fail");
  needsAvx2 |= holds(avx2Mark) || holds(fmt::format("{}{}", sysyMark, avx2March));
}

std::string Toolchain::assemble(const Platform& platform, std::string_view march, const std::string& path) {
  std::string object = scratch_.newPath("code.o");
  Command command = toolFor(platform, "as", "binutils");
  for (const std::string& folder : options_.preprocessor.folders.user) append(command.words, {"-I", asOperand(folder)});
  if (march.empty() && options_.frontend.debugInfo) command.words.emplace_back("-g");
  append(command.words, options_.assemblerFlags);
  command.words.push_back(asOperand(path));
  if (march == avx2March) command.words.push_back(scratch_.write("mark.s", fmt::format(".ident \"{}\"\n", avx2Mark)));
  append(command.words, {"-o", object});
  printOutput(run(command));
  return object;
}

std::string Toolchain::link(const LinkJob& job) {
  Command command = job.hasSysy && !job.needsCLibrary ? linkStandalone(job) : linkWithCLibrary(job);
  if (job.needsAvx2 && startsAtMain(job)) command.words.push_back(runtimeFile(*job.platform, "check_processor.o"));
  std::string executable = scratch_.newPath("program");
  append(command.words, {"-o", executable});
  printOutput(run(command));
  return executable;
}

Command Toolchain::linkStandalone(const LinkJob& job) {
  Command command = toolFor(*job.platform, "ld", "binutils");
  append(command.words, {"-static", "-z", "noexecstack", runtimeFile(*job.platform, "standalone.o")});
  append(command.words, asLinkerWords(job.words));
  return command;
}

/// gcc knows where the distribution keeps the C library, its start-up files and libgcc.
Command Toolchain::linkWithCLibrary(const LinkJob& job) {
  Command command = gccFor(*job.platform);
  if (options_.verbose) command.words.emplace_back("-v");  // CMake learns the libraries' folders from this.
  append(command.words, job.words);
  if (job.hasSysy && startsAtMain(job)) {
    append(command.words, {"-Wl,--wrap=main", runtimeFile(*job.platform, "hosted_main.o")});
  }
  if (!hasAny(job, {"-nostdlib", "-nodefaultlibs", "-r"})) {
    append(command.words, {runtimeFile(*job.platform, "libhosted.a"), "-Wl,--as-needed", "-lm", "-latomic"});
  }
  return command;
}

Command Toolchain::gccFor(const Platform& platform) const {
  Command command = toolFor(platform, "gcc", "gcc");
  if (!options_.systemRoot.empty()) command.words.push_back("--sysroot=" + options_.systemRoot);
  return command;
}

std::string Toolchain::answer(const std::string& query) {
  if (query == "-dumpmachine") return options_.chosenPlatform().triple() + '\n';
  if (query == "-dumpversion") return fmt::format("{}\n", frontend::gnuVersion);
  if (query == "-print-file-name=include") return libraryFile("include") + '\n';
  Command command = gccFor(options_.chosenPlatform());
  command.words.push_back(query);
  return run(command);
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

/// The library is in lib/sinter: beside the executable in a build folder, and beside bin once installed.
std::string libraryFile(const std::string& name) {
  std::filesystem::path folder = std::filesystem::path(ownExecutable()).parent_path();
  if (!fileExists(folder / "lib/sinter")) folder = folder.parent_path();
  std::string path = folder / "lib/sinter" / name;
  if (!fileExists(path)) throw support::UserError(fmt::format("'{}' is missing; build or install sinter again", path));
  return path;
}

std::vector<std::string> asLinkerWords(const std::vector<std::string>& words) {
  std::vector<std::string> plain;
  for (const std::string& word : words) {
    if (word != "-Xlinker") append(plain, word.starts_with("-Wl,") ? split(word.substr(4), ',') : std::vector{word});
  }
  return plain;
}

Command commandToRun(const Platform& platform, const std::string& executable) {
  if (platform.isHost()) return {{executable}};
  return {{fmt::format("qemu-{}", platform.name), "-L", "/usr/" + platform.triple(), executable}, "qemu-user"};
}

}  // namespace driver
