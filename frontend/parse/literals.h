#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "frontend/ast/reporter.h"
#include "frontend/ast/type.h"
#include "frontend/frontend.h"

/// Reads the values of literals. Each function reports a faulty literal and returns some value all the same.
namespace frontend {

struct Number {
  TypeKind type = TypeKind::Int;
  int64_t bits = 0;  ///< As Expr holds them.
};

Number readNumber(std::string_view text, Position position, Dialect dialect, Reporter& reporter);

Number readCharacter(std::string_view text, Position position, Reporter& reporter);

/// The bytes that a string or character literal stands for. `text` includes the quotes.
std::string decodeQuoted(std::string_view text, Position position, Reporter& reporter);

}  // namespace frontend
