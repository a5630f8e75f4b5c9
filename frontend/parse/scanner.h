#pragma once

#include <functional>
#include <string_view>

#include "frontend/ast/source_map.h"

namespace frontend {

/// Runs the generated lexer over `text`, which may hold any bytes, and passes each match to `take`, white space and
/// comments included. It makes none of ANTLR's token objects.
void scan(std::string_view text,
          const std::function<void(size_t type, Position position, std::string_view match)>& take);

}  // namespace frontend
