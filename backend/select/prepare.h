#pragma once

#include <string_view>

namespace ir {
class Module;
}

namespace backend {

/// Adds to the IR what selection cannot: the variable that the stack protector reads, and for a SysY program, start-up
/// code that fills in huge, mostly zero arrays. Those then take no room in the object file. C has no such code, because
/// a shared library's constructor could read the variable first.
void prepareModule(ir::Module& module);

/// The function that prepareModule adds to fill in sparse variables. It runs before `main`, from `.init_array`.
constexpr std::string_view initialiserName = "sinter.initialise";

constexpr std::string_view stackGuardName = "__stack_chk_guard";

}  // namespace backend
