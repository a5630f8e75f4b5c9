#pragma once

#include "frontend/ast/ast.h"
#include "frontend/ast/dialect.h"
#include "frontend/ast/reporter.h"

namespace frontend {

/// Walks a checked function in the order in which it runs, and warns of what is legal but probably a mistake:
/// reading a variable that has no value yet, reaching the end without a result, a constant subscript, divisor or
/// shift count that is out of range, and code that never runs or does nothing.
///
/// To keep false alarms rare, it assumes that every loop body and every case runs, and spares what macros expand to.
/// `firstLocal` is the lowest id of the symbols that the body declares.
void warnAboutFlow(const Symbol& function, uint32_t firstLocal, const Features& features, const SourceMap& map,
                   Reporter& reporter);

}  // namespace frontend
