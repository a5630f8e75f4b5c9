#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Turns a function's calls to itself into a loop, where the result is returned as it is or after one associative
/// operation, which an accumulator takes over.
///
///     f(n) = n < 2 ? 1 : n * f(n - 1)     =>     for (product = 1; n >= 2; --n) product *= n
///
/// Not if the function passes on the address of a slot, since each level needs slots of its own.
/// Needs: `simplify`'s canonical form.
bool removeTailRecursion(ir::Function& function, Context& context);

}  // namespace midend
