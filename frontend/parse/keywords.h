#pragma once

#include <optional>
#include <string_view>

#include "frontend/ast/names.h"
#include "frontend/frontend.h"

namespace frontend {

/// Makes the keywords the first names of an empty table, so that a name's id tells whether it is one.
void internKeywords(NameTable& names);

/// The token type of `name`, if the dialect reserves it. Its table must have been through internKeywords().
std::optional<size_t> keywordType(const Name& name, Dialect dialect);

/// Whether C reserves this word. In SysY most such words are ordinary names, but one in a faulty line shows
/// that the author was writing C.
bool isKeywordOfCAlone(std::string_view word);

}  // namespace frontend
