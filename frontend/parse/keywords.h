#pragma once

#include <string_view>

namespace frontend {

/// Whether C reserves this word. In SysY most such words are ordinary names, but one in a faulty line shows
/// that the author was writing C.
bool isKeywordOfCAlone(std::string_view word);

}  // namespace frontend
