#pragma once

#include <string_view>

#include "backend/mir/target.h"

namespace backend {

/// `name` is `x86_64` or `aarch64`. An empty `march` means the target's default. Null if there is no such pair.
const Target* findTarget(std::string_view name, std::string_view march);

}  // namespace backend
