#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "midend/context.h"

namespace ir {
class Function;
class Module;
}  // namespace ir

namespace midend {

/// What earlier passes have made of the code. A pass is right on any valid IR, so that any may be disabled or run
/// alone, but without what it needs it finds little to do.
namespace property {
enum Property : uint8_t {
  Values = 1 << 0,      ///< Variables are SSA values.
  Canonical = 1 << 1,   ///< Arithmetic is in the form that simplify.h states.
  Effects = 1 << 2,     ///< Functions say what they read and write.
  PointsTo = 1 << 3,    ///< Pointer parameters say where they point.
  Preheaders = 1 << 4,  ///< Each loop has a preheader and one latch.
  TopTests = 1 << 5,    ///< Loops are not rotated. The front end leaves them so.
  Shapes = 1 << 6,      ///< Each access has one address, with a subscript for each dimension.
  Hoisted = 1 << 7,     ///< What a loop does not change is computed before it.

  Counted = Canonical | Preheaders | TopTests,  ///< Loops can be seen to count.
  Arrays = Counted | Shapes | PointsTo,         ///< Their accesses can be compared.
};
}  // namespace property

/// One row of the pipeline. Exactly one of the two functions is set; it returns whether it changed anything.
struct Pass {
  std::string_view name;  ///< A pass that runs several times has the same name in each row.
  std::string_view purpose;
  bool (*onFunction)(ir::Function&, Context&) = nullptr;
  bool (*onModule)(ir::Module&, Context&) = nullptr;
  // Sets of properties. Those that a pass does not name, it keeps.
  unsigned needs = 0;
  unsigned gives = 0;
  unsigned spoils = 0;
  bool isMandatory = false;  ///< It runs at -O0 too, and cannot be disabled.
};

/// The position of the first row that needs what the rows before it do not leave; or else the number of rows.
constexpr size_t firstUnmetNeed(std::span<const Pass> rows) {
  unsigned holding = property::TopTests;
  for (size_t i = 0; i < rows.size(); ++i) {
    if ((rows[i].needs & ~holding) != 0) return i;
    holding = (holding & ~rows[i].spoils) | rows[i].gives;
  }
  return rows.size();
}

/// The passes of -O2, in order. Each row runs over the whole module before the next starts.
std::span<const Pass> pipeline();

/// These run a pass and normalise what it changed. The function must have a body. A pass that found nothing to do in
/// a function is skipped until that function, or anything across the module, has changed.
bool runOnFunction(const Pass& pass, ir::Function& function, Context& context);
bool runOnModule(const Pass& pass, ir::Module& module, Context& context);

}  // namespace midend
