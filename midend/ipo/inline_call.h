#pragma once

#include "midend/ir/function.h"

namespace midend {

/// Replaces a call by a copy of `body`, which must be another function than the caller, with the callee's signature,
/// no variadic arguments, and blocks in reverse postorder. Returns the calls that came with it.
/// The body's slots get lifetime markers, and what it allocates on the stack is freed after it.
std::vector<ir::Value*> inlineCall(ir::Value* call, const ir::Function& body);

/// Whether the function calls setjmp, allocates on the stack, or asks for its frame or return address.
bool needsOwnFrame(const ir::Function& function);

/// The bytes of stack that a function's slots take.
int64_t frameBytes(const ir::Function& function);

}  // namespace midend
