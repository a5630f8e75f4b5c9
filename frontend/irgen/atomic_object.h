#pragma once

#include "frontend/ast/ast.h"
#include "frontend/irgen/emitter.h"

namespace frontend {

/// Atomic operations on one object of any type. One of 1, 2, 4 or 8 bytes is handled as an integer, and any other by
/// gcc's libatomic.
class AtomicObject {
 public:
  AtomicObject(Emitter& emit, ir::Value* address, const Type* type, MemoryOrder order = MemoryOrder::Sequential);

  struct Change {
    ir::Value* old;
    ir::Value* updated;
  };

  ir::Value* load();
  void store(ir::Value* value);
  ir::Value* exchange(ir::Value* value);
  /// Gives an i1 for success. On failure, what the object holds goes to the address `expected`.
  ir::Value* compareExchange(ir::Value* expected, ir::Value* desired);

  /// Whether fetch() can do this to the object.
  static bool canFetch(Operator op, const Type* type);
  /// `operand` is an integer as wide as the object. Complement stands for "not and".
  Change fetch(Operator op, ir::Value* operand);
  /// Tries again until no other thread has come between the read and the write.
  Change update(const std::function<ir::Value*(ir::Value* old)>& compute);

  static ir::Ordering orderingOf(MemoryOrder order);

 private:
  bool isLockFree() const;
  ir::Type bitsType() const;
  ir::Value* toBits(ir::Value* value);
  ir::Value* fromBits(ir::Value* bits);
  ir::Value* inMemory(ir::Value* value);
  void loadInto(ir::Value* destination);
  ir::Value* callLibrary(std::string_view name, std::vector<ir::Value*> pointers, bool compares = false);

  Emitter& emit_;
  ir::Builder& builder_;
  ir::Value* address_;
  const Type* type_;
  bool isVolatile_;
  ir::Ordering ordering_;
};

}  // namespace frontend
