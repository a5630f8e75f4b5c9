// Both sides of a call: arguments and parameters, results and returns.

#include <algorithm>

#include "frontend/ast/ir_equivalents.h"
#include "frontend/irgen/function_generator.h"

namespace frontend {
namespace {

using Kind = ir::AggregatePassing::Kind;

const Symbol* directCallee(const Expr& call) {
  const Expr& pointer = *call.left;
  return pointer.kind == ExprKind::Decay && pointer.left->kind == ExprKind::Name ? pointer.left->symbol : nullptr;
}

bool hasShape(const ir::Signature& signature, ir::Type result, std::initializer_list<ir::Type> parameters) {
  return signature.results == std::vector{result} &&
         std::ranges::equal(signature.parameters, parameters, {}, &ir::Parameter::type);
}

}  // namespace

ir::Value* FunctionGenerator::widened(ir::Value* scalar, const Type* type) {
  return type->isInteger() ? builder_.resize(scalar, passedType(type), type->isSigned()) : scalar;
}

ir::Value* FunctionGenerator::narrowed(ir::Value* passed, const Type* type) {
  return type->isInteger() ? builder_.resize(passed, irType(type), false) : passed;
}

void FunctionGenerator::receiveParameters() {
  const std::vector<ir::Value*>& incoming = function_.parameters();
  size_t next = shape_.hasResultAddress() ? 1 : 0;
  for (size_t index = 0; index < symbol_.parameters.size(); ++index) {
    const Symbol& parameter = *symbol_.parameters[index];
    const Type* type = parameter.type;
    const ir::AggregatePassing& passing = shape_.arguments[index];
    next += passing.integerPadding + passing.floatPadding;
    ir::Value* slot = locals_[parameter.id] = passing.kind == Kind::Pieces ? newSlot(type) : incoming[next++];
    for (const ir::Piece& piece : passing.pieces) storePiece(builder_, slot, type, piece, incoming[next++]);
    if (owner_.describer) {
      owner_.describer->describeParameter(parameter, slot, type->isRecord() ? nullptr : incoming[next]);
    }
    if (type->isRecord()) continue;
    if (type->qualifiers & restrictQualifier) function_.parameterFacts[next].isRestrict = true;
    store({slot}, type, narrowed(incoming[next++], type));
  }
  if (!owner_.passesBounds(&symbol_)) return;
  for (const Symbol* parameter : symbol_.parameters) {
    if (!parameter->type->isPointer()) continue;
    bounds_[parameter->id] = {incoming[next], incoming[next + 1], incoming[next + 2]};
    next += ArrayBounds::partTypes.size();
  }
}

/// Without a result, a function that should have one returns zero.
void FunctionGenerator::returnStatement(const Expr* result) {
  const Type* type = symbol_.type->element;
  support::Location location = builder_.location;
  ir::Value* returned = result ? value(*result) : nullptr;
  builder_.location = location;
  std::vector<ir::Value*> values;
  if (!returned) {
    for (ir::Type part : shape_.signature.results) values.push_back(constant(part, 0));
    if (shape_.hasResultAddress()) {
      builder_.fill(function_.parameters()[0], constant(ir::i32, 0), byteCount(type->size()));
    }
  } else if (type->isScalar()) {
    values.push_back(widened(returned, type));
  } else if (shape_.hasResultAddress()) {
    store({function_.parameters()[0]}, type, returned);
  } else {
    for (const ir::Piece& piece : shape_.result.pieces) values.push_back(loadPiece(builder_, returned, type, piece));
  }
  builder_.returnValues(values);
}

ir::Value* FunctionGenerator::call(const Expr& expr) {
  const Symbol* callee = directCallee(expr);
  if (isChecked() && callee && callee->isLibrary && callee->name->text.ends_with("array")) {
    return checkedArrayCall(expr, *callee);
  }
  std::vector<const Type*> types;
  types.reserve(expr.arguments.size());
  for (const Expr* argument : expr.arguments) types.push_back(argument->type);
  CallShape shape = owner_.shapeOf(callee, expr.left->type->element, types);
  ir::Value* target = value(*expr.left);
  std::vector<ir::Value*> values = passArguments(expr, shape, owner_.passesBounds(callee));

  locate(expr.position);
  if (callee && !callee->isDefined && !owner_.isSysY()) {
    if (ir::Value* inlined = inlineLibraryCall(*callee, values, shape.signature)) return inlined;
  }
  const ir::Signature* signature = callee ? &ir::asFunction(target->symbol)->signature() : nullptr;
  if (!signature || *signature != shape.signature) signature = owner_.module().keep(shape.signature);
  ir::Value* result = receiveResult(builder_.call(target, signature, values), expr.type, shape);
  if (callee && callee->isNoReturn) {
    builder_.unreachable();
    startUnreachable();
  }
  return result;
}

/// The IR's arguments: room for a large result, the source's arguments, and then the bounds of its arrays.
std::vector<ir::Value*> FunctionGenerator::passArguments(const Expr& call, const CallShape& shape, bool withBounds) {
  size_t lastWithEffects = 0;
  for (size_t index = 0; index < call.arguments.size(); ++index) {
    if (call.arguments[index]->hasEffects) lastWithEffects = index;
  }
  std::vector<ir::Value*> values;
  std::vector<ir::Value*> boundsValues;
  if (shape.hasResultAddress()) values.push_back(newSlot(call.type));
  for (size_t index = 0; index < call.arguments.size(); ++index) {
    const Expr& argument = *call.arguments[index];
    if (argument.type->isRecord()) {
      passAggregate(argument, shape.arguments[index], index < lastWithEffects, values);
    } else if (argument.type->isPointer() && withBounds) {
      ArrayBounds bounds;
      values.push_back(arrayArgument(argument, bounds));
      boundsValues.insert(boundsValues.end(), {bounds.low, bounds.high, bounds.shadow});
    } else {
      values.push_back(widened(value(argument), argument.type));
    }
  }
  values.insert(values.end(), boundsValues.begin(), boundsValues.end());
  return values;
}

/// A struct in memory is copied first if the callee may write it, or if a later argument may.
void FunctionGenerator::passAggregate(const Expr& argument, const ir::AggregatePassing& passing, bool mayChangeLater,
                                      std::vector<ir::Value*>& values) {
  values.insert(values.end(), passing.integerPadding, constant(ir::i64, 0));
  values.insert(values.end(), passing.floatPadding, constant(ir::f64, 0));
  ir::Value* address = value(argument);
  for (const ir::Piece& piece : passing.pieces) values.push_back(loadPiece(builder_, address, argument.type, piece));
  if (passing.kind == Kind::Pieces) return;
  bool isTemporary = argument.kind == ExprKind::Call;
  if (!isTemporary && (passing.kind == Kind::Reference || mayChangeLater)) {
    ir::Value* copy = newSlot(argument.type);
    store({copy}, argument.type, address);
    address = copy;
  }
  values.push_back(address);
}

ir::Value* FunctionGenerator::receiveResult(ir::Value* call, const Type* type, const CallShape& shape) {
  if (type->isVoid()) return nullptr;
  if (type->isScalar()) return narrowed(call, type);
  if (shape.hasResultAddress()) return call->argument(0);
  const std::vector<ir::Piece>& pieces = shape.result.pieces;
  std::vector<ir::Value*> results;
  for (unsigned index = 0; index < pieces.size(); ++index) results.push_back(builder_.result(call, index));
  ir::Value* slot = newSlot(type);
  for (unsigned index = 0; index < pieces.size(); ++index) {
    storePiece(builder_, slot, type, pieces[index], results[index]);
  }
  return slot;
}

/// The C library's functions that are one IR instruction. Returns null for any other.
ir::Value* FunctionGenerator::inlineLibraryCall(const Symbol& callee, std::span<ir::Value* const> arguments,
                                                const ir::Signature& signature) {
  std::string_view name = callee.name->text;
  if (!callee.type->element->isScalar() || callee.type->element->size() < 4) return nullptr;
  if (name == "memset" && hasShape(signature, ir::ptr, {ir::ptr, ir::i32, ir::i64})) {
    builder_.fill(arguments[0], arguments[1], arguments[2]);
    return arguments[0];
  }
  if (name == "memcpy" && hasShape(signature, ir::ptr, {ir::ptr, ir::ptr, ir::i64})) {
    builder_.copy(arguments[0], arguments[1], arguments[2]);
    return arguments[0];
  }
  auto is = [&](std::string_view wanted, ir::Type type) { return name == wanted && hasShape(signature, type, {type}); };
  if (is("abs", ir::i32) || is("labs", ir::i64) || is("llabs", ir::i64)) {
    return builder_.unary(ir::Op::Abs, arguments[0]);
  }
  if (is("fabs", ir::f64) || is("fabsf", ir::f32)) return builder_.unary(ir::Op::FAbs, arguments[0]);
  return nullptr;
}

ir::Value* FunctionGenerator::variadicArgument(const Expr& expr) {
  ir::Value* list = value(*expr.left);
  locate(expr.position);
  return load({owner_.abi.nextVariadic(builder_, list, describeAggregate(expr.type))}, expr);
}

}  // namespace frontend
