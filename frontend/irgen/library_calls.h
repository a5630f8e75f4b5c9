#pragma once

#include "frontend/ast/symbol.h"
#include "frontend/irgen/outgoing_call.h"

/// What is known about the calls of functions that this file only declares.
namespace frontend {

/// From the function's attributes, or else from its being part of SysY's library or of C's.
ir::Effects declaredEffects(const Symbol& function, bool isSysYLibrary);

bool isInSysYLibrary(std::string_view name);

/// Does the work of a C library function that is one IR instruction, once its arguments are passed. Returns null for
/// any other.
ir::Value* inlineLibraryCall(Emitter& emit, const Symbol& callee, const Type* result, OutgoingCall& call);

}  // namespace frontend
