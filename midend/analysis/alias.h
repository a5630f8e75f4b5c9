#pragma once

#include <deque>

#include "midend/analysis/linear.h"
#include "midend/analysis/value_table.h"

namespace midend {

/// Some bytes of memory.
struct MemoryRange {
  ir::Value* pointer = nullptr;
  int64_t bytes = unknownBytes;

  /// Stands for any part of the pointer's object, before it or after.
  static constexpr int64_t unknownBytes = -1;
};

/// What a load, store, fill, lifetime marker or interleaved access touches, or what a copy writes.
MemoryRange rangeOf(const ir::Value* access);
MemoryRange sourceOf(const ir::Value* copy);

/// A pointer as base + offset. The offset is modulo 2^32, which makes it exact however the subscripts overflow.
struct FlatAddress {
  ir::Value* base;
  Linear offset;
};
FlatAddress flatten(ir::Value* pointer);

/// Whether two Addresses index one array in one way, so that they meet only if every subscript is equal.
bool haveSameShape(const ir::Value* a, int64_t bytesOfA, const ir::Value* b, int64_t bytesOfB);

/// Whether a pointer derived from this one may be stored, returned or kept by a callee.
bool mayEscape(const ir::Value* pointer);

/// Says which accesses may touch the same bytes, by their objects and then by their offsets. A lifetime marker counts
/// as a write of its whole slot, which keeps every access on its own side of it.
///
/// Offsets are compared as if each value held one number, so across iterations of a loop that computes a pointer,
/// ask with unknownBytes or use dependence.h.
class AliasAnalysis {
 public:
  explicit AliasAnalysis(const ir::Function& function)
      : function_(function), returnsTwice_(function.callsReturnsTwice()), summaryOf_(function) {}

  ir::Value* objectOf(ir::Value* pointer) { return summary(pointer).object; }
  bool mayShareObject(ir::Value* a, ir::Value* b) { return mayBeOneObject(objectOf(a), objectOf(b)); }
  bool mayAlias(const MemoryRange& a, const MemoryRange& b);

  bool mayWrite(const ir::Value* instruction, const MemoryRange& range);
  bool mayRead(const ir::Value* instruction, const MemoryRange& range);
  /// Whether `instruction` may write something that `call` reads.
  bool mayChangeResultOf(const ir::Value* instruction, const ir::Value* call);

  /// Whether the object is a slot or an allocation that nothing can reach but pointers computed in this function and
  /// its callees.
  bool isPrivate(ir::Value* object);
  /// Whether storing back what a store's address already holds is harmless, if the address is valid: it is writable,
  /// and no other thread writes it. `isReadAnyway` says that the program itself reads the address at that point.
  bool toleratesRewrite(const ir::Value* store, bool isReadAnyway = false);

 private:
  struct Summary {
    ir::Value* object;
    FlatAddress flat;
    std::optional<bool> escapes{};
    std::optional<bool> hasMarkers{};
  };

  Summary& summary(ir::Value* pointer);
  bool escapes(ir::Value* object);
  bool mayBeOneObject(ir::Value* a, ir::Value* b);
  bool mayBeVariable(ir::Value* object, const ir::Variable* variable) const;
  bool orderingMayTouch(const ir::Value* instruction, ir::Value* pointer);
  bool callMayTouch(const ir::Value* call, const ir::MemorySet& set, ir::Value* pointer);

  const ir::Function& function_;
  bool returnsTwice_;
  std::deque<Summary> summaries_;
  ValueTable<Summary*> summaryOf_;
};

}  // namespace midend
