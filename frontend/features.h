#pragma once

#include <string_view>

/// The answers of `__has_attribute` and `__has_builtin`. They come from the tables that the checker itself reads.
namespace frontend {

/// `name` may be written as `packed` or as `__packed__`.
bool hasAttribute(std::string_view name);
bool hasBuiltin(std::string_view name);

}  // namespace frontend
