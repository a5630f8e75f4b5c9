#pragma once

#include <string_view>

namespace ir {
class Module;
}

namespace backend {

/// Adds what selection relies on to the IR: declarations of `memset` and `memcpy`, and start-up code that fills in
/// huge, mostly zero variables, which then take no room in the object file.
void prepareModule(ir::Module& module);

/// The function that prepareModule adds to fill in sparse variables. It runs before `main`, from `.init_array`.
constexpr std::string_view initialiserName = "sinter.initialise";

}  // namespace backend
