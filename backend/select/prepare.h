#pragma once

#include <string_view>

namespace ir {
class Function;
class Module;
}  // namespace ir

namespace backend {
class Target;

/// Adds to the IR what selection cannot: the variable that the stack protector reads, and for a SysY program, start-up
/// code that fills in huge, mostly zero arrays. Those then take no room in the object file. C has no such code, because
/// a shared library's constructor could read the variable first.
void prepareModule(ir::Module& module);

/// Throws a UserError if IR that was written for x86-64 brings an f80 to a target without an x87.
void requireTypesOfTarget(const ir::Function& function, const Target& target);

/// The function that prepareModule adds to fill in sparse variables. It runs before `main`, from `.init_array`.
constexpr std::string_view initialiserName = "sinter.initialise";

constexpr std::string_view stackGuardName = "__stack_chk_guard";

}  // namespace backend
