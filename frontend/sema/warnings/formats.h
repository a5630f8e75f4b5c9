#pragma once

#include "frontend/ast/ast.h"
#include "frontend/ast/reporter.h"

namespace frontend {

/// Warns where the arguments of a checked call do not fit its printf or scanf format, if that is a literal. Only a
/// mismatch that can change the result counts, so signedness does not.
void checkFormat(const Expr& call, FormatUse use, Reporter& reporter);

}  // namespace frontend
