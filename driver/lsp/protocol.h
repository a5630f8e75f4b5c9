#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "driver/lsp/text_lines.h"
#include "driver/options/options.h"
#include "frontend/index/index.h"
#include "support/diagnostics.h"

/// The compiler's answers in the shapes of the Language Server Protocol.
namespace driver::lsp {
using Json = nlohmann::json;

std::string pathOfUri(const std::string& uri);
std::string uriOfPath(const std::string& path);

/// The text of a file that an answer points into.
using LinesOf = std::function<const TextLines&(const std::string& path)>;

/// The range of the word at the cursor, or of one character if there is none.
Json rangeAt(const TextLines& lines, frontend::Cursor cursor);
Json locationOf(const frontend::FilePlace& place, const LinesOf& linesOf);

/// Notes become related information. What is wrong in a header is shown at the `#include` that leads there.
Json diagnosticsOf(const std::vector<support::Message>& messages, const std::string& path, const LinesOf& linesOf);

Json hoverOf(const frontend::Description& description);
Json outlineOf(const std::vector<frontend::Description>& descriptions, const TextLines& lines);
Json completionsOf(const std::vector<frontend::Description>& descriptions);
Json keywordCompletions(Language language);

}  // namespace driver::lsp
