#pragma once

#include "frontend/ast/ast.h"
#include "midend/ir/symbol.h"

namespace frontend {

/// What a call of a function that this file only declares may do. That is known for SysY's library, and for a few
/// functions whose names C reserves for its own.
ir::Effects libraryEffects(const Symbol& function);

bool isInSysYLibrary(std::string_view name);

}  // namespace frontend
