#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "driver/lsp/text_lines.h"
#include "driver/options/options.h"
#include "frontend/index/index.h"
#include "support/diagnostics.h"

namespace driver::lsp {

/// One version of a file that the editor has open. It is analysed when it is first asked about.
class Document {
 public:
  /// The editor's text of another open file, or null.
  using OpenFiles = std::function<const std::string*(const std::string& path)>;

  /// `flags` are those of the server's command line.
  Document(std::string path, std::string text, Language language, std::vector<std::string> flags, OpenFiles openFiles);
  ~Document();

  const std::string& path() const { return path_; }
  const TextLines& lines() const { return lines_; }
  Language language() const { return language_; }
  /// With those that the file's `// flags:` line adds.
  const std::vector<std::string>& flags() const { return flags_; }

  /// Drops the analysis, since a header may have changed.
  void forget();

  const std::vector<support::Message>& messages();
  std::optional<frontend::Description> describe(frontend::Cursor cursor);
  std::vector<frontend::FilePlace> references(frontend::Cursor cursor);
  std::vector<frontend::Description> outline();
  std::vector<frontend::Description> completions(frontend::Cursor cursor);

 private:
  struct Analysis;

  std::unique_ptr<Analysis> analyse(std::string text) const;
  const Analysis& asWritten();
  const Analysis& mended();

  std::string path_;
  TextLines lines_;
  Language language_;
  std::vector<std::string> flags_;
  OpenFiles openFiles_;
  std::unique_ptr<Analysis> asWritten_;
  std::unique_ptr<Analysis> mended_;
};

}  // namespace driver::lsp
