#pragma once

#include "frontend/ast/reporter.h"
#include "frontend/ast/unit.h"

namespace frontend {

/// Parses the text of `map` into an empty unit. Reports syntax errors, and leaves out the declarations that have one.
void parse(SourceMap& map, const Options& options, TranslationUnit& unit, Reporter& reporter);

/// Lists the tokens instead, as `LINE:COLUMN KIND TEXT`, with the file's name in front for those of a header.
std::string listTokens(SourceMap& map, const Options& options, TranslationUnit& unit, Reporter& reporter);

}  // namespace frontend
