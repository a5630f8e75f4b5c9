// Local variables and their initial values.

#include <algorithm>

#include "frontend/irgen/bit_fields.h"
#include "frontend/irgen/function_generator.h"
#include "frontend/irgen/tensors.h"

namespace frontend {
namespace {

/// With more non-zero constants than this, an aggregate is copied from an image in read-only data, as long as they
/// are no further apart on average than `sparsestImage` bytes.
constexpr size_t mostStores = 24;
constexpr uint64_t sparsestImage = 64;

constexpr uint32_t leastArrayAlignment = 16;

bool isNonZeroConstant(const InitialValue& part) {
  return !part.expr && part.bits != 0;
}

/// How many bytes at the start of the aggregate are worth copying from an image.
uint64_t imageSize(std::span<const InitialValue> parts) {
  size_t count = std::ranges::count_if(parts, isNonZeroConstant);
  if (count <= mostStores) return 0;
  uint64_t size = std::find_if(parts.rbegin(), parts.rend(), isNonZeroConstant)->end();
  return size <= count * sparsestImage ? size : 0;
}

}  // namespace

void FunctionGenerator::declaration(const Declaration& declared) {
  if (owner_.describer) owner_.describer->describeTag(declared.specifiers);
  for (const Declarator& declarator : declared.declarators) {
    const Symbol& symbol = *declarator.symbol;
    for (const Expr* size : declarator.sizes) discard(*size);
    if (symbol.kind == Symbol::Kind::Variable && !symbol.isStatic) {
      defineLocal(symbol);
      continue;
    }
    if (symbol.kind == Symbol::Kind::Variable && symbol.has(Trait::Used)) owner_.symbolFor(symbol);
    if (owner_.describer && symbol.kind != Symbol::Kind::Typedef) owner_.describer->describeNamed(symbol);
  }
}

/// A temporary gets its slot when it is first used.
ir::Value* FunctionGenerator::addressOf(const Symbol& variable) {
  ir::Value*& local = locals_[variable.id];
  if (!local && !variable.isStatic) local = emit_.newSlot(variable.type);
  return local ? local : function_.addressOf(owner_.symbolFor(variable));
}

void FunctionGenerator::defineLocal(const Symbol& variable) {
  const Type* type = variable.type;
  locate(variable.position);
  ir::Value*& address = locals_[variable.id];
  if (type->sizeVariable) {
    address = allocateArray(variable);
  } else if (needsShadow(variable)) {
    address = allocateWithShadow(variable);
  } else {
    address = emit_.newSlot(type, variable.attributes.alignment);
    beginLifetime(variable, address);
  }
  if (owner_.describer) owner_.describer->describeLocal(variable, address);
  for (const Expr* shared : variable.preamble) discard(*shared);
  if (type->isReal() || type->isPointer()) {
    initializeScalar(address, variable);
  } else if (variable.hasInitializer || type->isComplex()) {
    initializeAggregate(address, variable);
  }
  if (variable.cleanup) {
    cleanups_.push_back(
        {.begin = variable.position, .end = scope_ ? scope_->end : UINT32_MAX, .cleanup = variable.cleanup});
  }
}

ir::Value* FunctionGenerator::allocateArray(const Symbol& variable) {
  cleanups_.push_back(
      {.begin = variable.position, .end = scope_ ? scope_->end : UINT32_MAX, .stackToRestore = builder_.stackSave()});
  uint32_t alignment = std::max({leastArrayAlignment, variable.type->alignment(), variable.attributes.alignment});
  return builder_.stackAllocate(sizeOf(variable.type), alignment);
}

/// A scalar reads as zero until it is given a value, even if a jump skips its declaration.
void FunctionGenerator::initializeScalar(ir::Value* address, const Symbol& variable) {
  const Type* plain = variable.type->unqualified;
  auto clear = [&] { emit_.write(address, plain, emit_.constantOf(plain, 0)); };
  if (variable.isBypassed) {
    ir::Block* here = builder_.block();
    support::Location location = builder_.location;
    builder_.moveBefore(function_.entry()->terminator());
    builder_.location = function_.entry()->terminator()->location;
    clear();
    builder_.moveToEnd(here);
    builder_.location = location;
  }
  if (variable.initial.empty() || variable.isUsedInOwnInitializer) clear();
  for (const InitialValue& part : variable.initial) {
    ir::Value* initial = part.expr ? value(*part.expr) : emit_.constantOf(plain, part.bits);
    if (part.expr) locate(variable.position);
    emit_.write(address, variable.type, initial);
  }
}

/// Copies the start from an image if that pays, clears the rest if there are gaps, and stores what is still missing.
void FunctionGenerator::initializeAggregate(ir::Value* address, const Symbol& variable) {
  std::span<const InitialValue> parts = variable.initial;
  ir::Access access{variable.type->hasVolatilePart()};
  uint64_t size = variable.type->size();
  uint64_t copied = imageSize(parts);
  if (copied > 0) {
    ir::Variable* image = owner_.constantImage(parts, copied, address->alignment);
    builder_.copy(address, function_.addressOf(image), emit_.byteCount(copied), access);
  }
  uint64_t given = 0;
  for (const InitialValue& part : parts) given += part.field.width == 0 ? part.type->size() : 0;
  bool isFilled = copied < size && (given < size || parts.size() > mostStores);
  if (isFilled) {
    builder_.fill(emit_.offset(address, copied), constant(ir::i32, 0), emit_.byteCount(size - copied), access);
  }

  for (const InitialValue& part : parts) {
    bool isDone = !part.expr && (part.end() <= copied || (isFilled && part.bits == 0));
    if (!isDone) storeInitialValue(address, part);
  }
}

void FunctionGenerator::storeInitialValue(ir::Value* address, const InitialValue& part) {
  if (part.type->isTensor()) return initializeTensor(*this, {address, part.type}, *part.expr);
  ir::Value* initial = part.expr ? value(*part.expr) : emit_.constantOf(part.type, part.bits);
  address = emit_.offset(address, part.offset);
  if (part.field.width != 0) return writeBitField(emit_, address, part.type, part.field, initial);
  emit_.write(address, part.type, initial);
}

}  // namespace frontend
