#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Hoists loads that a loop's stores might overwrite, after one check that they will not. The bound and the arrays of a
/// loop over a struct's members are such loads, and until they are gone the loop can be neither counted nor vectorised.
///
///     for (i = 0; i < v->n; i++)                 if (v->d[0 .. v->n) overlaps neither v->n nor v->d)
///       v->d[i] *= k;                     =>       for (n = v->n, d = v->d, i = 0; i < n; i++) d[i] *= k;
///                                                else the loop as it was
///
/// Types play no part, so a program that breaks C's aliasing rules stays right.
/// Only for small innermost loops whose accesses all move by constant steps.
/// Needs: preheaders, and invariant computations hoisted.
bool versionLoops(ir::Function& function, Context& context);

}  // namespace midend
