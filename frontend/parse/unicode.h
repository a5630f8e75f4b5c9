#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace frontend {

/// Nothing if the bytes are not valid UTF-8.
std::optional<std::u32string> fromUtf8(std::string_view bytes);
std::string toUtf8(char32_t code);

/// Reads `uXXXX` or `UXXXXXXXX` from the front of `rest`, which follows a backslash. Gives nothing for a surrogate, a
/// control character, or one that C's source could have held directly.
std::optional<char32_t> takeUniversalName(std::string_view& rest);

/// Whether a character outside ASCII may be part of a name. Full-width and invisible ones are far likelier to be slips.
bool isLetter(char32_t code);

}  // namespace frontend
