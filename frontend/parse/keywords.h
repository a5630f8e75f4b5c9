#pragma once

#include <string_view>
#include <vector>

#include "frontend/ast/unit.h"

namespace frontend {

/// Makes the reserved words the first names of the unit's empty table, and returns their token types by name id.
std::vector<size_t> internKeywords(TranslationUnit& unit, const Options& options);

/// Whether C reserves this word. In SysY most such words are ordinary names, but one in a faulty line shows
/// that the author was writing C.
bool isKeywordOfCAlone(std::string_view word);

/// What a word that became an Unsupported token stands for.
std::string_view describeUnsupported(std::string_view word);

}  // namespace frontend
