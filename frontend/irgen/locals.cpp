// Local variables and their initial values.

#include <algorithm>

#include "frontend/ast/ir_equivalents.h"
#include "frontend/ast/limits.h"
#include "frontend/irgen/function_generator.h"

namespace frontend {
namespace {

/// With more non-zero constants than this, an aggregate is copied from an image in read-only data, as long as they
/// are no further apart on average than `sparsestImage` bytes.
constexpr size_t mostStores = 24;
constexpr uint64_t sparsestImage = 64;

bool isNonZeroConstant(const InitialValue& part) {
  return !part.expr && part.bits != 0;
}

/// How many bytes at the start of the aggregate are worth copying from an image.
uint64_t imageSize(std::span<const InitialValue> parts) {
  size_t count = std::ranges::count_if(parts, isNonZeroConstant);
  if (count <= mostStores) return 0;
  auto last = std::find_if(parts.rbegin(), parts.rend(), isNonZeroConstant);
  uint64_t size = last->offset + last->type->size();
  return size <= count * sparsestImage ? size : 0;
}

}  // namespace

ir::Value* FunctionGenerator::newSlot(const Type* type, uint32_t alignment) {
  if (type->isArray() && type->size() >= limits::localAlignment) alignment = limits::localAlignment;
  alignment = std::min(std::max(alignment, type->alignment()), limits::localAlignment);
  return function_.createSlot(std::max<int64_t>(static_cast<int64_t>(type->size()), 1), alignment);
}

void FunctionGenerator::defineLocal(const Symbol& variable) {
  const Type* type = variable.type;
  locate(variable.position);
  ir::Value* slot = locals_[variable.id] = newSlot(type, variable.alignment);
  if (owner_.describer) owner_.describer->describeLocal(variable, slot);
  if (!type->isScalar()) {
    if (variable.hasInitializer) initializeAggregate(slot, variable);
    if (needsShadow(variable)) addShadow(variable);
    return;
  }

  // A scalar reads as zero until it is given a value, even if a jump skips its declaration.
  ir::Value* zero = constant(irType(type), 0);
  if (symbol_.hasLabels) ir::Builder(function_.entry()->terminator()).store(slot, zero);
  if (!variable.hasInitializer || variable.isUsedInOwnInitializer) builder_.store(slot, zero);
  for (const InitialValue& part : variable.initial) {
    ir::Value* initial = part.expr ? value(*part.expr) : constant(zero->type, part.bits);
    if (part.expr) locate(variable.position);
    store({slot}, type, initial);
  }
}

/// Copies the start from an image if that pays, clears the rest if there are gaps, and stores what is still missing.
void FunctionGenerator::initializeAggregate(ir::Value* address, const Symbol& variable) {
  std::span<const InitialValue> parts = variable.initial;
  uint64_t size = variable.type->size();
  uint64_t copied = imageSize(parts);
  if (copied > 0) {
    auto end = std::ranges::lower_bound(parts, copied, {}, &InitialValue::offset);
    ir::Variable* image = owner_.constantImage({parts.begin(), end}, copied, address->alignment);
    builder_.copy(address, function_.addressOf(image), byteCount(copied));
  }
  uint64_t given = 0;
  for (const InitialValue& part : parts) given += part.type->size();
  bool isFilled = copied < size && (given < size || parts.size() > mostStores);
  auto at = [&](uint64_t offset) {
    return offset == 0 ? address : builder_.offset(address, static_cast<int64_t>(offset));
  };
  if (isFilled) builder_.fill(at(copied), constant(ir::i32, 0), byteCount(size - copied));

  for (const InitialValue& part : parts) {
    if (!part.expr && (part.offset < copied || (isFilled && part.bits == 0))) continue;
    ir::Value* initial = part.expr ? value(*part.expr) : constant(irType(part.type), part.bits);
    store({at(part.offset)}, part.type, initial);
  }
}

}  // namespace frontend
