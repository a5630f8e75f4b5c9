#pragma once

#include <span>
#include <string_view>

#include "backend/emit/module.h"
#include "backend/mir/context.h"
#include "backend/mir/module.h"
#include "backend/select/prepare.h"

namespace ir {
class Function;
}

/// From SSA IR to assembly:
///
///     prepareModule(*irModule);
///     MachineModule module(target, std::move(irModule));
///     for (each function of module.declarations with a body) selectFunction(module, function, context);
///     for (each pass that runsAt the level, and each function) runOnFunction(pass, function, context);
///     writeAssembly(module);
namespace backend {

/// One row of the pipeline. Machine passes see one function at a time and share nothing, so either loop may be
/// outermost.
struct Pass {
  enum class When : uint8_t {
    Always,       ///< Mandatory at both levels.
    Unoptimised,  ///< Mandatory at -O0.
    Optimised,    ///< Mandatory at -O2.
    Optional,     ///< Runs at -O2, and may be disabled.
  };

  /// A promise to keep saves a walk over the terminators, and the verifier checks it.
  enum class Edges : uint8_t { MayChangeEdges, KeepsEdges };

  std::string_view name;                    ///< A pass that runs several times has the same name in each row.
  bool (*run)(MachineFunction&, Context&);  ///< Returns whether it changed anything.
  When when;
  Form needs;
  Form leaves;
  std::string_view purpose;
  Edges edges = Edges::MayChangeEdges;

  constexpr bool isOptional() const { return when == When::Optional; }
  constexpr bool runsAt(bool optimise) const { return when == When::Always || optimise != (when == When::Unoptimised); }
};

/// The stages after instruction selection, in order, for every target and both levels.
std::span<const Pass> pipeline();

/// Instruction selection: adds a function in SSA form to the module.
MachineFunction& selectFunction(MachineModule& module, const ir::Function& source, Context& context);

/// Runs a pass on a function that is in the form it needs, and leaves the edge lists and block numbers up to date.
bool runOnFunction(const Pass& pass, MachineFunction& function, Context& context);

}  // namespace backend
