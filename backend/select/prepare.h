#pragma once

#include <string_view>

namespace backend {

/// The function that prepareModule adds to fill in sparse variables. It runs before `main`, from `.init_array`.
constexpr std::string_view initialiserName = "sinter.initialise";

}  // namespace backend
