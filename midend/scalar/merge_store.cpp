#include "midend/scalar/merge_store.h"

#include <algorithm>
#include <array>

#include "midend/analysis/byte_origins.h"
#include "midend/analysis/dependence.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/ir/evaluate.h"
#include "midend/utils/cfg.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxInstructionsSearched = 48;

struct Part {
  Value* store;
  int64_t offset;

  Value* value() const { return store->operand(1); }
};

bool isNarrowStore(const Value* instruction) {
  return instruction->is(Op::Store) && isPlainAccess(instruction) && accessType(instruction).isScalarInteger() &&
         accessType(instruction) != i64;
}

/// The stores from `first` on that set exactly `bytes` neighbouring bytes, by address; or none.
std::vector<Part> runFrom(Value* first, int64_t bytes) {
  std::vector<Part> parts;
  int64_t total = 0;
  unsigned searched = 0;
  for (Value* at = first; total < bytes; at = at->next) {
    if (++searched > maxInstructionsSearched) return {};
    if (isPure(at)) continue;
    std::optional<int64_t> offset =
        isNarrowStore(at) ? constantDistance(first->operand(0), at->operand(0)) : std::nullopt;
    if (!offset) return {};
    parts.push_back({at, *offset});
    total += accessType(at).bytes();
  }
  std::ranges::sort(parts, {}, &Part::offset);
  auto leaveGap = [](const Part& a, const Part& b) { return a.offset + a.value()->type.bytes() != b.offset; };
  bool isRun = total == bytes && parts.size() > 1 && std::ranges::adjacent_find(parts, leaveGap) == parts.end();
  return isRun ? parts : std::vector<Part>();
}

Value* asOneConstant(std::span<const Part> parts, Type type, Builder& builder) {
  uint64_t bits = 0;
  for (const Part& part : parts) {
    if (!part.value()->isConstant()) return nullptr;
    bits |= asUnsigned(part.value()->type, part.value()->bits()) << 8 * (part.offset - parts[0].offset);
  }
  // Any other 64-bit constant costs as much to build as the second store does.
  return parts.size() == 2 && type == i64 && bits != 0 && bits != UINT64_MAX
             ? nullptr
             : builder.constant(type, static_cast<int64_t>(bits));
}

Value* asOneValue(std::span<const Part> parts, Type type, Builder& builder) {
  std::vector<ByteOrigin> bytes;
  for (const Part& part : parts) std::ranges::copy(byteOriginsOf(part.value()), std::back_inserter(bytes));
  bool isSwapped = bytes[0].index > bytes[1].index;
  if (isSwapped) std::ranges::reverse(bytes);
  auto [source, lowest] = bytes[0];
  for (int64_t i = 0; i < std::ssize(bytes); ++i) {
    if (!source || bytes[i] != ByteOrigin{source, lowest + i}) return nullptr;
  }
  Value* value = builder.resize(emitBinaryWith(builder, Op::LShr, source, 8 * lowest), type, false);
  return isSwapped ? emitByteSwap(builder, value) : value;
}

bool merge(Value* first, Type type) {
  std::vector<Part> parts = runFrom(first, type.bytes());
  if (parts.empty()) return false;
  Builder builder(std::ranges::max(parts, &Value::comesBefore, &Part::store).store);
  Value* value = asOneConstant(parts, type, builder);
  if (!value) value = asOneValue(parts, type, builder);
  if (!value) return false;
  builder.store(parts[0].store->operand(0), value);
  for (const Part& part : parts) {
    std::array operands{part.store->operand(0), part.value()};
    part.store->erase();
    std::ranges::for_each(operands, eraseIfDead);
  }
  return true;
}

}  // namespace

bool mergeStores(Function& function, Context& context) {
  if (!mergesBytes(context.target)) return false;
  std::vector<Value*> stores;
  for (const Block* block : function.blocks()) {
    for (Value* instruction : block->instructions()) {
      if (isNarrowStore(instruction)) stores.push_back(instruction);
    }
  }
  unsigned merged = 0;
  for (Value* store : stores) {
    if (!store->isErased() && (merge(store, i64) || merge(store, i32) || merge(store, i16))) ++merged;
  }
  context.count("merge-store.store", merged);
  return merged > 0;
}

}  // namespace midend
