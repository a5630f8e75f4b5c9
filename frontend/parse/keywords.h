#pragma once

#include <string_view>
#include <vector>

#include "frontend/ast/unit.h"

namespace frontend {

/// Makes the reserved words the first names of the unit's empty table, and returns their token types by name id.
std::vector<size_t> internKeywords(TranslationUnit& unit, const Options& options);

/// The feature that makes this word a keyword, or null. In SysY most of C's are ordinary names, but one in a faulty
/// line shows that the author was writing C.
Feature featureOfKeyword(std::string_view word);

/// What a word that became an Unsupported token stands for.
std::string_view describeUnsupported(std::string_view word);

}  // namespace frontend
