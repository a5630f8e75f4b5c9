#include "frontend/preprocess/headers.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "frontend/preprocess/lexer.h"
#include "frontend/preprocess/messages.h"
#include "support/errors.h"

namespace frontend::preprocessor {
namespace {

/// The same for every path that leads to one file or folder.
std::string identityOf(std::string_view path) {
  std::error_code missing;
  std::string real = std::filesystem::canonical(path, missing);
  return missing ? std::string(path) : real;
}

}  // namespace

std::optional<HeaderName> takeHeaderName(TokenSpan& tokens) {
  if (tokens.empty()) return std::nullopt;
  const Token& first = tokens.front();
  HeaderName name = {"", first.text.starts_with('<'), first.origin};
  if (first.kind == Kind::HeaderName || (first.kind == Kind::String && first.text.starts_with('"'))) {
    name.text = first.text.substr(1, first.text.size() - 2);
    tokens = tokens.subspan(1);
    return name;
  }
  auto close = std::ranges::find(tokens, ">", &Token::text);
  if (!first.is("<") || close == tokens.end()) return std::nullopt;
  name.text = spell({tokens.begin() + 1, close});
  tokens = {close + 1, tokens.end()};
  return name;
}

Headers::Headers(const PreprocessorSettings& settings, bool trigraphs, Origins& origins, Messages& messages)
    : settings_(settings), trigraphs_(trigraphs), origins_(origins), messages_(messages) {
  // A system folder keeps its place even if -I names it, or `#include_next` would go wrong.
  std::unordered_set<std::string> systemFolders;
  for (const std::string& path : settings.folders.system) systemFolders.insert(identityOf(path));
  addFolders(settings.folders.quoted, false, systemFolders);
  firstAngledFolder_ = folders_.size();
  addFolders(settings.folders.user, false, systemFolders);
  addFolders(settings.folders.system, true, {});
}

void Headers::addFolders(const std::vector<std::string>& paths, bool isSystem,
                         std::unordered_set<std::string> excluded) {
  for (const std::string& path : paths) {
    if (excluded.insert(identityOf(path)).second) {
      folders_.push_back({path.ends_with('/') ? path : path + '/', isSystem});
    }
  }
}

File Headers::makeFile(std::string_view name, std::string_view bytes) {
  return {origins_.keep(std::string(name)), &joinLines(bytes, trigraphs_, origins_)};
}

FoundFile Headers::find(const HeaderName& name, const FoundFile& includer, bool isNext) {
  if (name.text.starts_with('/')) return {open("", name), includer.isSystem};
  if (!name.isAngled && !isNext) {
    std::string_view path = includer.file->path;
    if (File* file = open(path.substr(0, path.rfind('/') + 1), name)) return {file, includer.isSystem};
  }
  size_t first = name.isAngled ? firstAngledFolder_ : 0;
  for (size_t index = isNext ? std::max(first, includer.nextFolder) : first; index < folders_.size(); ++index) {
    const Folder& folder = folders_[index];
    if (File* file = open(folder.path, name)) return {file, folder.isSystem || includer.isSystem, index + 1};
  }
  return {};
}

File* Headers::open(std::string_view folder, const HeaderName& name) {
  auto [entry, isNew] = files_.try_emplace(std::string(folder) + name.text);
  auto& [path, file] = *entry;
  if (isNew) {
    std::optional<std::string> bytes;
    try {
      bytes = settings_.readFile(path);
    } catch (const support::UserError& error) {
      messages_.fatal(name.origin, error.what());
    }
    if (bytes && bytes->find('\0') != std::string::npos) {
      messages_.fatal(name.origin, fmt::format("'{}' has zero bytes in it, so it is binary or UTF-16", path));
    }
    if (bytes) file = makeFile(path, *bytes);
  }
  return file.source != nullptr ? &file : nullptr;
}

void Headers::includeOnce(const File& file) {
  onceOnly_.insert(identityOf(file.path));
}

bool Headers::isIncludedOnce(const File& file) const {
  return !onceOnly_.empty() && onceOnly_.contains(identityOf(file.path));
}

}  // namespace frontend::preprocessor
