#include "driver/compile/preprocessing.h"

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>

#include "backend/mir/target.h"
#include "backend/targets.h"
#include "driver/options/options.h"
#include "driver/system/files.h"
#include "driver/text/text.h"
#include "driver/toolchain/platform.h"
#include "driver/toolchain/toolchain.h"
#include "midend/ir/abi.h"

namespace driver {
namespace {

constexpr size_t ruleColumns = 76;

std::vector<std::string> foldersIn(const char* variable) {
  const char* value = std::getenv(variable);
  std::vector<std::string> folders = split(value != nullptr ? value : "", ':');
  for (std::string& folder : folders) {
    if (folder.empty()) folder.push_back('.');
  }
  return folders;
}

/// sinter's own headers, and then the C library's, where Debian and other distributions keep them.
std::vector<std::string> standardFolders(const Options& options) {
  const Platform& platform = options.chosenPlatform();
  const std::string& root = options.systemRoot;
  std::string first = platform.isHost() || !root.empty() ? "local" : platform.triple();
  return {libraryFile("include"), fmt::format("{}/usr/{}/include", root, first),
          fmt::format("{}/usr/include/{}", root, platform.triple()), root + "/usr/include"};
}

frontend::IncludeFolders includeFolders(const Options& options) {
  frontend::IncludeFolders folders = options.preprocessor.folders;
  append(folders.user, foldersIn("CPATH"));
  append(folders.system, foldersIn("C_INCLUDE_PATH"));
  if (options.hasStandardHeaders) append(folders.system, standardFolders(options));
  append(folders.system, options.lastHeaderFolders);
  return folders;
}

/// In gcc's words, since CMake and editors read them.
std::string describe(const frontend::IncludeFolders& folders) {
  auto listed = [](const std::vector<std::string>& paths) {
    std::string lines;
    for (const std::string& path : paths) lines += fileExists(path) ? fmt::format(" {}\n", path) : "";
    return lines;
  };
  return fmt::format(
      "#include \"...\" search starts here:\n{}#include <...> search starts here:\n{}{}End of search list.\n",
      listed(folders.quoted), listed(folders.user), listed(folders.system));
}

std::optional<std::string> readHeader(const std::string& path) {
  std::error_code missing;
  std::filesystem::file_status status = std::filesystem::status(path, missing);
  if (missing || is_directory(status)) return std::nullopt;
  return readFile(path == "-" ? "./-" : path);
}

}  // namespace

frontend::PreprocessorSettings preprocessorSettings(const Options& options, bool isAssembly) {
  const Platform& platform = options.chosenPlatform();
  ir::DataModel model = backend::findTarget(platform.name, options.chosenMarch())->aggregateAbi->dataModel();
  frontend::PreprocessorSettings settings = options.preprocessor;
  settings.target = {platform.macros, !model.isWideCharSigned, !model.isLongDoubleX87};
  settings.folders = includeFolders(options);
  settings.isAssembly = isAssembly;
  settings.readFile = readHeader;
  if (options.goal != Goal::Preprocessed) {
    // With markers, the assembler's messages and line table name the user's file.
    settings.hasLineMarkers = isAssembly;
    settings.definitions = frontend::ShownDefinitions::None;
  }
  return settings;
}

frontend::Preprocessed preprocessFile(const Options& options, const std::string& name, std::string_view text,
                                      bool isAssembly) {
  frontend::PreprocessorSettings settings = preprocessorSettings(options, isAssembly);
  if (options.verbose) printError(describe(settings.folders));
  support::Diagnostics diagnostics(options.diagnosticOptions());
  try {
    frontend::Preprocessed result =
        frontend::preprocess(name, text, options.frontendOptions(Language::C), settings, diagnostics);
    printError(diagnostics.takeText());
    return result;
  } catch (...) {
    printError(diagnostics.takeText());
    throw;
  }
}

std::string makeRule(const Options& options, const std::string& target, const std::string& source,
                     const std::vector<frontend::Header>& headers) {
  const DependencyOptions& wanted = options.dependencies;
  std::string rule = (wanted.targets.empty() ? quoteForMake(target) : join(wanted.targets, " ")) + ':';
  size_t lineStart = 0;
  auto add = [&](const std::string& name) {
    if (rule.size() - lineStart + name.size() > ruleColumns) lineStart = rule.append(" \\\n").size();
    rule += ' ' + name;
  };
  if (!source.empty()) add(quoteForMake(source));
  std::string emptyRules;
  for (const frontend::Header& header : headers) {
    if (header.isSystem && !wanted.systemHeaders) continue;
    add(quoteForMake(header.path));
    if (wanted.addsEmptyRules) emptyRules += quoteForMake(header.path) + ":\n";
  }
  return rule + '\n' + emptyRules;
}

std::string quoteForMake(std::string_view name) {
  while (name.starts_with("./")) name.remove_prefix(std::min(name.find_first_not_of('/', 1), name.size()));
  std::string quoted;
  for (char byte : name) {
    if (byte == ' ' || byte == '\t' || byte == '#') quoted += '\\';
    if (byte == '$') quoted += '$';
    quoted += byte;
  }
  return quoted;
}

}  // namespace driver
