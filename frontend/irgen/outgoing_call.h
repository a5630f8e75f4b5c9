#pragma once

#include "frontend/irgen/calling_convention.h"

namespace frontend {

/// One call, from its first argument to its result. The IR's arguments are room for a large result, the pieces of the
/// source's arguments, and then any extras.
class OutgoingCall {
 public:
  OutgoingCall(Emitter& emit, CallShape shape, const Type* result);

  /// In order. `mustCopy` says that an aggregate which goes on the stack may change before the call is made, and
  /// `isTemporary` that the callee may have it.
  void pass(Operand argument, bool mustCopy, bool isTemporary = false);
  void passExtra(ir::Value* value) { extras_.push_back(value); }

  const ir::Signature& signature() const { return shape_.signature; }
  std::span<ir::Value* const> arguments() const { return values_; }

  /// Makes the call. Null for a void result.
  ir::Value* finish(ir::Value* target);

 private:
  Emitter& emit_;
  CallShape shape_;
  const Type* result_;
  size_t passed_ = 0;
  std::vector<ir::Value*> values_;
  std::vector<ir::Value*> extras_;
};

}  // namespace frontend
