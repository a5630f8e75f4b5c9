// --checked for arrays: subscripts, the bounds that go along with arguments, and elements without a value.
//
// To catch the reading of an element that has no value, a local array without an initialiser gets a shadow: a
// second array that follows it. The two start with different contents, every store goes to both, and every load
// compares them. An array without a shadow is its own, at distance 0, so a function need not ask which it was given.

#include <fmt/core.h>

#include "frontend/ast/ir_equivalents.h"
#include "frontend/ast/limits.h"
#include "frontend/irgen/function_generator.h"

namespace frontend {
namespace {

using ir::Op;
using ir::Predicate;

/// Shadows double the space that arrays take, so a function's arrays beyond this go without.
constexpr uint64_t maxShadowBytes = uint64_t{256} << 20;

std::string_view arrayName(const Expr& expr) {
  const Expr& array = subscriptedRoot(expr);
  return array.kind != ExprKind::Call && array.name ? array.name->text : "the array";
}

/// The array as it was declared, such as `a[3][4]`, and which of its subscripts `element` has last.
std::string describeDimension(const Expr& element) {
  const Expr* array = element.left->left;
  unsigned dimension = 1;
  for (; array->kind == ExprKind::Index && array->left->kind == ExprKind::Decay; ++dimension) array = array->left->left;
  std::string text(arrayName(element));
  if (array->kind == ExprKind::Index) {
    text += "[]";
    ++dimension;
  }
  for (const Type* type = array->type; type->isArray(); type = type->element) {
    text += type->hasConstantLength() ? fmt::format("[{}]", type->length) : "[]";
  }
  bool hasSeveral = dimension > 1 || element.type->isArray();
  return hasSeveral ? fmt::format("dimension {} of {}", dimension, text) : text;
}

}  // namespace

void FunctionGenerator::checkSubscript(const Expr& element, ir::Value* index, bool isAccessed, AddressParts& parts) {
  locate(element.position);
  ArrayBounds& bounds = parts.bounds;
  if (element.left->kind == ExprKind::Decay) {
    const Expr& array = *element.left->left;
    // A program may allocate more than the struct around a trailing array, but cannot if it declared the struct.
    bool isOpenEnded = array.isTrailing && array.left->kind != ExprKind::Name;
    bool isVariable = array.type->length == Type::variableLength;
    bool isUnknown = array.type->length > limits::objectBytes || (array.isTrailing && array.type->length == 0);
    if (!isVariable && (isUnknown || isOpenEnded)) return;
    ir::Value* length = constant(index->type, static_cast<int64_t>(array.type->length));
    if (isVariable) {
      index = builder_.resize(index, ir::i64, true);
      ir::Value* step = builder_.binaryWith(Op::UMax, sizeOf(element.type), 1);
      length = builder_.binary(Op::UDiv, sizeOf(array.type), step);
    }
    require(builder_.compare(isAccessed ? Predicate::ULt : Predicate::ULe, index, length), element.position,
            "index %ld is outside " + describeDimension(element), {index});
  } else if (bounds.low) {
    std::string message =
        fmt::format("index %ld is outside the array passed as {}, which runs from %ld to %ld", arrayName(element));
    ir::Value* last = builder_.binaryWith(Op::Sub, bounds.high, 1);
    require(builder_.compare(Predicate::Ge, index, bounds.low), element.position, message, {index, bounds.low, last});
    require(builder_.compare(Predicate::Lt, index, bounds.high), element.position, message, {index, bounds.low, last});
  }
}

/// In C, a pointer into the array could write it without its shadow.
bool FunctionGenerator::needsShadow(const Symbol& variable) const {
  const Type* type = variable.type;
  if (!isChecked() || !type->isArray() || variable.hasInitializer || variable.isBypassed) return false;
  const Type* element = type->innermost();
  return isSimple(element) && element->size() <= sizeof(uint64_t) && !element->isAtomic() && type->size() != 0 &&
         (!owner_.features.pointers || variable.looseUses == 0) && shadowBytes_ + type->size() <= maxShadowBytes;
}

ir::Value* FunctionGenerator::allocateWithShadow(const Symbol& array) {
  uint64_t size = array.type->size();
  shadowBytes_ += size;
  ir::Value* slot = function_.createSlot(static_cast<int64_t>(2 * size), std::max(array.attributes.alignment, 16U));
  beginLifetime(array, slot);
  builder_.fill(slot, constant(ir::i32, 0), emit_.byteCount(size));
  builder_.fill(emit_.offset(slot, size), constant(ir::i32, 1), emit_.byteCount(size));
  ArrayBounds bounds = boundsOf(array);
  bounds.shadow = emit_.byteCount(size);
  bounds_[array.id] = bounds;
  return slot;
}

void FunctionGenerator::checkWritable(const ArrayBounds& bounds, const Expr& lvalue) {
  if (!bounds.isConstant || bounds.isConstant->isConstant(0)) return;
  require(builder_.compare(Predicate::Eq, bounds.isConstant, constant(ir::i32, 0)), lvalue.position,
          fmt::format("{} is a constant array here, and cannot be changed", arrayName(lvalue)));
}

void FunctionGenerator::checkInitialized(const Place& element, ir::Value* loaded, const Expr& lvalue) {
  ir::Value* twin = builder_.load(loaded->type, builder_.address(element.address, element.bounds.shadow, 1));
  ir::Value* original = emit_.asInteger(loaded);
  std::string message(arrayName(lvalue));
  std::vector<ir::Value*> indices;
  if (lvalue.type->isTensor()) message = "an element of " + message;
  for (unsigned at = 0; !lvalue.type->isTensor() && at < element.address->indexCount(); ++at) {
    message += "[%ld]";
    indices.push_back(element.address->index(at));
  }
  require(builder_.compare(Predicate::Eq, original, emit_.asInteger(twin)), lvalue.position,
          message + " is read before it is given a value", indices);
}

ArrayBounds FunctionGenerator::boundsOf(const Symbol& array) {
  if (auto known = bounds_.find(array.id); known != bounds_.end()) return known->second;
  return boundsOf(array.type, owner_.features.constIsConstant && (array.type->isConst() || array.string));
}

ArrayBounds FunctionGenerator::boundsOf(const Type* array, bool isConstant) {
  return {constant(ir::i32, 0), constant(ir::i32, static_cast<int64_t>(array->length)), nullptr,
          constant(ir::i32, isConstant)};
}

/// Evaluates a SysY array argument, and works out how far the whole object reaches on either side of it.
ir::Value* FunctionGenerator::arrayArgument(const Expr& argument, ArrayBounds& bounds) {
  AddressParts parts;
  if (argument.kind == ExprKind::Decay) {
    gatherAddress(*argument.left, true, parts);
    if (owner_.describer) owner_.describer->noteShared(parts.base);
  } else {
    parts.base = value(argument);
    parts.bounds = boundsOf(*argument.symbol);
  }
  bounds = parts.bounds;
  if (!bounds.shadow) bounds.shadow = emit_.byteCount(0);
  const Type* row = subscriptedRoot(argument).type;
  for (ir::Value* index : parts.indices) {
    row = row->element;
    for (ir::Value** bound : {&bounds.low, &bounds.high}) {
      *bound = builder_.binaryWith(Op::Mul, builder_.binary(Op::Sub, *bound, index), static_cast<int64_t>(row->length));
    }
  }
  for (ir::Dimension& dimension : parts.dimensions) dimension.extent = 0;
  return finishAddress(parts);
}

/// getarray and its three relatives, written out as loops over single values so that each access is checked.
ir::Value* FunctionGenerator::checkedArrayCall(const Expr& expr, const Symbol& callee) {
  bool isInput = callee.name->text.starts_with("get");
  const Expr& array = *expr.arguments.back();
  const Type* element = array.type->element->innermost();
  ir::Value* count = isInput ? nullptr : value(*expr.arguments.front());
  ArrayBounds bounds;
  ir::Value* base = arrayArgument(array, bounds);
  locate(expr.position);
  if (isInput) checkWritable(bounds, array);
  if (isInput) count = builder_.call(owner_.libraryFunction("getint"), {});
  auto perRow = static_cast<int64_t>(array.type->element->size() / element->size());
  ir::Value* room = builder_.binaryWith(Op::Mul, bounds.high, perRow);
  require(builder_.compare(Predicate::Le, count, room), array.position,
          fmt::format("{} needs %ld elements, but {} has %ld", callee.name->text, arrayName(array)), {count, room});

  emit_.repeat(count, [&](ir::Value* index) {
    Place where{builder_.address(base, index, static_cast<int64_t>(element->size())), element, {}, bounds};
    if (isInput) {
      store(where, builder_.call(owner_.libraryFunction(element->isFloating() ? "getfloat" : "getint"), {}));
    } else {
      checkInitialized(where, builder_.load(irType(element), where.address), array);
    }
  });
  if (isInput) return count;
  builder_.call(ir::asFunction(owner_.symbolFor(callee)), std::array{count, base});
  return nullptr;
}

}  // namespace frontend
