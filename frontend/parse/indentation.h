#pragma once

#include <optional>

#include "frontend/parse/token_stream.h"

namespace frontend {

struct UnclosedBrace {
  const Token* brace;
  const Token* next;  ///< Starts the line before which the `}` belongs.
};

/// For a file that lacks a `}`, where the parser notices only at the end. Finds the first block whose lines are
/// indented, and then stop being so without a brace:
///
///     if (x) {        <- brace
///       x = 2;
///     return x;       <- next
std::optional<UnclosedBrace> guessUnclosedBrace(TokenStream& tokens, SourceMap& map);

}  // namespace frontend
