#pragma once

namespace ir {
class Module;
}

namespace midend {
struct Context;

/// Replaces a switch that only chooses constants or addresses by loads from tables of them.
///
///     switch (x) { case 1: y = 7; ...     =>     if (x - 1 < 4, unsigned) y = table[x - 1];
///                  case 4: y = 2; }
///
/// The cases must be dense, and must all return or all meet in one block. If they all do the same, the table is the
/// bits of one constant: `case 1: case 4: case 5:` tests bit x of 0b110010.
/// Needs: `simplify`'s canonical form.
bool makeSwitchTables(ir::Module& module, Context& context);

}  // namespace midend
