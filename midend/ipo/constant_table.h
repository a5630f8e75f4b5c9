#pragma once

namespace ir {
class Module;
}

namespace midend {
struct Context;

/// Turns a local array that is filled with constants once, before anything reads it, into a constant variable, so that
/// the function stops building it on every call.
///
///     store %s0, 1                               variable @f.table size 8 align 4 internal constant
///     store %s0+4, 2                      =>
///     %2 = load i32 %s0[%0]                      %2 = load i32 @f.table[%0]
/// Needs: `simplify`'s canonical form.
bool findConstantTables(ir::Module& module, Context& context);

}  // namespace midend
