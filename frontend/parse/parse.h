#pragma once

#include "frontend/frontend.h"

namespace frontend {
class Reporter;
class SourceMap;
struct TranslationUnit;

/// Builds the tree of `map`'s text in `unit`, which must be empty. Reports every syntax error that it can
/// recover from, and leaves out the top-level declarations that have one.
void parse(SourceMap& map, Dialect dialect, TranslationUnit& unit, Reporter& reporter);

}  // namespace frontend
