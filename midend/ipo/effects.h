#pragma once

namespace ir {
class Module;
}

namespace midend {
struct Context;

/// Works out what each function may read, write and do, and which variables are reached only by name. The answers are
/// written into the IR, where alias analysis and every later pass find them.
///
///     function i32 @get(ptr %0) {                function i32 @get(ptr %0) effects(reads(arguments)) {
///       %1 = load i32 %0                  =>
///
/// A pass that gives a function new accesses, or turns an argument into a variable, must run this again.
/// Cost: one scan of each function, repeated within a group of recursive functions until nothing grows.
/// Needs: variables in SSA values.
bool inferEffects(ir::Module& module, Context& context);

}  // namespace midend
