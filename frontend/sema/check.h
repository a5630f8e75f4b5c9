#pragma once

#include "frontend/ast/reporter.h"
#include "frontend/ast/unit.h"

namespace frontend {

/// Resolves names, gives every expression a type, folds constants, and reports what breaks the dialect's rules.
void check(TranslationUnit& unit, const Options& options, const ir::Abi& abi, SourceMap& map, Reporter& reporter);

}  // namespace frontend
