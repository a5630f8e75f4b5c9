#pragma once

namespace ir {
class Module;
}

namespace midend {
struct Context;

/// Simplifies internal variables by how the whole module uses them, and removes the symbols that nothing reaches.
///
///     never written                       =>     constant, so that loads from it fold
///     never read                          =>     its stores are erased
///     a scalar that one function uses     =>     a slot, if that function is `main` or always sets it before use
///
/// Cost: one scan of the module.
/// Needs: nothing.
bool optimiseGlobals(ir::Module& module, Context& context);

}  // namespace midend
