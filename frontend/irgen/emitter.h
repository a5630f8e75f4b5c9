#pragma once

#include <functional>
#include <map>

#include "frontend/ast/type.h"
#include "midend/ir/builder.h"

namespace frontend {

class ModuleGenerator;

/// A value of the source language in the IR. A simple type gives its value. A struct, a complex number or an __int128
/// gives the address of its bytes; those of the last two are a copy that nothing changes.
struct Operand {
  ir::Value* value = nullptr;
  const Type* type = nullptr;
};

/// Adds code to one function. It knows C's types, but not its expressions or statements.
class Emitter {
 public:
  Emitter(ModuleGenerator& moduleGenerator, ir::Function& irFunction, bool isRecursive)
      : owner(moduleGenerator), function(irFunction), builder(irFunction), isRecursive_(isRecursive) {}

  ModuleGenerator& owner;
  ir::Function& function;
  ir::Builder builder;

  ir::Value* constant(ir::Type type, int64_t bits) { return function.constant(type, bits); }
  ir::Value* byteCount(uint64_t bytes) { return constant(ir::i64, static_cast<int64_t>(bytes)); }
  /// Of a real or pointer type.
  ir::Value* constantOf(const Type* type, Bits bits);
  ir::Value* offset(ir::Value* address, uint64_t bytes);

  ir::Value* newSlot(const Type* type, uint32_t alignment = 1);
  /// A slot that is needed only until the end of the statement, so that large ones can share the stack. A very large
  /// tensor gets static storage instead, unless the function can be entered again while it is in use.
  ir::Value* newTemporary(const Type* type);
  size_t temporaryMark() const { return temporaries_.size(); }
  void endTemporaries(size_t mark);

  /// These two ignore _Atomic. A struct is read later, by whoever uses its address; only a volatile one is read now.
  ir::Value* read(ir::Value* address, const Type* type);
  void write(ir::Value* address, const Type* type, ir::Value* value);

  /// Between simple types.
  ir::Value* convert(ir::Value* operand, const Type* from, const Type* to);
  ir::Value* isNonZero(ir::Value* simple);
  /// The same bits as an integer, and back. `type` may be narrower than the integer.
  ir::Value* asInteger(ir::Value* value);
  ir::Value* fromInteger(ir::Value* value, ir::Type type);

  /// Calls one of gcc's helper functions, which do nothing but compute.
  ir::Value* callHelper(std::string_view name, const Type* result, std::initializer_list<Operand> arguments);

  void continueIn(ir::Block* block);
  void startUnreachable() { builder.moveToEnd(function.createBlock()); }
  /// Emits code that runs only if `condition` holds.
  void when(ir::Value* condition, const std::function<void()>& emitBody, ir::Hint hint = ir::Hint::None);
  /// A loop that has no source: its body runs for each i32 `index` from 0 up to `count`.
  void repeat(ir::Value* count, const std::function<void(ir::Value* index)>& emitBody);

 private:
  bool isRecursive_;
  std::vector<ir::Value*> temporaries_;
  std::multimap<int64_t, ir::Value*> idleStatics_;  ///< By size.
};

}  // namespace frontend
