#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "frontend/preprocess/preprocess.h"
#include "frontend/preprocess/token.h"

namespace frontend::preprocessor {
class Messages;

/// The operand of `#include` or `__has_include`.
struct HeaderName {
  std::string text;
  bool isAngled = false;
  Origin origin;
};

/// Takes `<name>` or `"name"` off the front of `tokens`. Gives nothing if they start otherwise.
std::optional<HeaderName> takeHeaderName(TokenSpan& tokens);

/// A file that has been read.
struct File {
  std::string_view path;
  const SourceText* source = nullptr;  ///< Null if there is no such file.
  std::string_view guard = {};         ///< The macro of an `#ifndef` that encloses all the file.
  bool isListed = false;               ///< Among the result's headers.
};

/// A file, and how the search came to it.
struct FoundFile {
  File* file = nullptr;
  bool isSystem = false;
  size_t nextFolder = 0;  ///< Where its `#include_next` starts.
};

/// Finds headers, and reads each one once.
class Headers {
 public:
  Headers(const PreprocessorSettings& settings, bool trigraphs, Origins& origins, Messages& messages);

  /// Makes a file of text that has no path, or that has been read already.
  File makeFile(std::string_view name, std::string_view bytes);

  /// `file` is null in the result if there is no such header.
  FoundFile find(const HeaderName& name, const FoundFile& includer, bool isNext);

  /// `#pragma once`, which holds under any path that leads to the file.
  void includeOnce(const File& file);
  bool isIncludedOnce(const File& file) const;

 private:
  struct Folder {
    std::string path;
    bool isSystem;
  };

  void addFolders(const std::vector<std::string>& paths, bool isSystem, std::unordered_set<std::string> excluded);
  File* open(std::string_view folder, const HeaderName& name);

  const PreprocessorSettings& settings_;
  bool trigraphs_;
  Origins& origins_;
  Messages& messages_;
  std::vector<Folder> folders_;
  size_t firstAngledFolder_ = 0;
  std::unordered_map<std::string, File> files_;
  std::unordered_set<std::string> onceOnly_;
};

}  // namespace frontend::preprocessor
