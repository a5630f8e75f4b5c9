#pragma once

#include "frontend/ast/reporter.h"
#include "frontend/ast/unit.h"

namespace frontend {

/// Parses the text of `map` into an empty unit. Reports syntax errors, and leaves out the declarations that have one.
void parse(SourceMap& map, const Options& options, TranslationUnit& unit, Reporter& reporter);

}  // namespace frontend
