#pragma once

#include <string>
#include <string_view>

#include "frontend/ast/reporter.h"
#include "frontend/ast/unit.h"

/// Reads the values of literals. Each function reports a faulty literal and returns some value all the same.
namespace frontend {

struct Number {
  const Type* type = nullptr;
  Bits bits = 0;
  bool isImaginary = false;
};

Number readNumber(std::string_view text, Position position, const TranslationUnit& unit, Reporter& reporter);

Number readCharacter(std::string_view text, Position position, const TranslationUnit& unit, Reporter& reporter);

/// What stands before the opening quote: nothing, `u8`, `u`, `U` or `L`.
std::string_view prefixOf(std::string_view quoted);
const Type* elementTypeOf(std::string_view prefix, const TypeTable& types);

/// The bytes that a string or character literal stands for, in elements of `elementBytes`. `text` includes the quotes.
std::string decodeQuoted(std::string_view text, Position position, Reporter& reporter, size_t elementBytes = 1);

}  // namespace frontend
