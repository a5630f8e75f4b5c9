// Both sides of a call: arguments and parameters, results and returns.

#include <utility>

#include "frontend/ast/ir_equivalents.h"
#include "frontend/irgen/function_generator.h"
#include "frontend/irgen/library_calls.h"
#include "frontend/irgen/outgoing_call.h"
#include "frontend/irgen/pairs.h"
#include "frontend/irgen/tensors.h"
#include "frontend/library/c_library.h"

namespace frontend {

using Kind = ir::AggregatePassing::Kind;

void FunctionGenerator::receiveParameters() {
  size_t next = shape_.hasResultAddress() ? 1 : 0;
  for (size_t index = 0; index < symbol_.parameters.size(); ++index) {
    receiveParameter(*symbol_.parameters[index], shape_.arguments[index], next);
  }
  if (!owner_.passesBounds(&symbol_)) return;
  const std::vector<ir::Value*>& incoming = function_.parameters();
  for (const Symbol* parameter : symbol_.parameters) {
    if (!parameter->type->isPointer()) continue;
    bounds_[parameter->id] = {incoming[next], incoming[next + 1], incoming[next + 2], incoming[next + 3]};
    next += ArrayBounds::partTypes.size();
  }
}

/// `next` is the position of the first of its IR parameters, and moves past the last.
void FunctionGenerator::receiveParameter(const Symbol& parameter, const ir::AggregatePassing& passing, size_t& next) {
  const std::vector<ir::Value*>& incoming = function_.parameters();
  const Type* type = parameter.type;
  next += passing.integerPadding + passing.floatPadding;
  bool isAligned = passing.kind == Kind::Reference || type->alignment() <= passing.stackAlignment;
  bool staysInPlace = passing.kind != Kind::Pieces && isAligned;
  ir::Value* home = locals_[parameter.id] = staysInPlace ? incoming[next++] : emit_.newSlot(type);
  if (passing.kind != Kind::Pieces && !staysInPlace) emit_.write(home, type->unqualified, incoming[next++]);
  for (const ir::Piece& piece : passing.pieces) {
    owner_.convention.storePiece(emit_, {home, type}, piece, incoming[next++]);
  }
  if (owner_.describer) {
    bool arrivesAsItIs = isSimple(type) && passedType(type) == incoming[next]->type;
    owner_.describer->describeParameter(parameter, home, arrivesAsItIs ? incoming[next] : nullptr);
  }
  if (!isSimple(type)) return;
  if (type->qualifiers & restrictQualifier) function_.parameterFacts[next].isRestrict = true;
  ir::Value* arrived = narrowAfterCall(builder_, {incoming[next++], parameter.passedType});
  emit_.write(home, type, emit_.convert(arrived, parameter.passedType, type));
}

/// Without a result, a function that should have one returns zero.
void FunctionGenerator::returnStatement(const Expr* result) {
  const Type* type = symbol_.type->element;
  support::Location location = builder_.location;
  if (result && type->isTensor()) {
    initializeTensor(*this, {function_.parameters()[0], type}, *result);
    builder_.location = location;
    builder_.returnValues({});
    return;
  }
  ir::Value* returned = result ? value(*result) : nullptr;
  builder_.location = location;
  std::vector<ir::Value*> values;
  if (!returned || type->isVoid()) {
    for (ir::Type part : shape_.signature.results) values.push_back(constant(part, 0));
    if (shape_.hasResultAddress()) {
      builder_.fill(function_.parameters()[0], constant(ir::i32, 0), emit_.byteCount(type->size()));
    }
  } else if (isSimple(type)) {
    values.push_back(widenForCall(builder_, {returned, type}));
  } else if (shape_.hasResultAddress()) {
    emit_.write(function_.parameters()[0], type, returned);
  } else {
    for (const ir::Piece& piece : shape_.result.pieces) {
      values.push_back(owner_.convention.loadPiece(emit_, {returned, type}, piece));
    }
  }
  runCleanups(0, false);
  builder_.returnValues(values);
}

ir::Value* FunctionGenerator::call(const Expr& expr) {
  const Symbol* callee = directCallee(expr);
  if (owner_.passesBounds(&symbol_) && callee->isLibrary && callee->name->text.ends_with("array")) {
    return checkedArrayCall(expr, *callee);
  }
  std::vector<const Type*> types;
  types.reserve(expr.arguments.size());
  for (const Expr* argument : expr.arguments) types.push_back(argument->type);
  OutgoingCall outgoing(emit_, owner_.shapeOf(callee, expr.left->type->element, types), expr.type);
  ir::Value* target = callee ? function_.addressOf(owner_.calleeFor(*callee)) : value(*expr.left);
  passArguments(expr, outgoing, owner_.passesBounds(callee));

  locate(expr.position);
  if (ir::Value* inlined = callee ? inlineLibraryCall(emit_, *callee, expr.type, outgoing) : nullptr) return inlined;
  ir::Value* result = outgoing.finish(target);
  if (callee && neverReturns(*callee)) {
    builder_.unreachable();
    emit_.startUnreachable();
  }
  return result;
}

void FunctionGenerator::passArguments(const Expr& expr, OutgoingCall& call, bool withBounds) {
  size_t lastWithEffects = 0;
  for (size_t index = 0; index < expr.arguments.size(); ++index) {
    if (expr.arguments[index]->hasEffects) lastWithEffects = index;
  }
  for (size_t index = 0; index < expr.arguments.size(); ++index) {
    const Expr& argument = *expr.arguments[index];
    if (argument.type->isPointer() && withBounds) {
      ArrayBounds bounds;
      call.pass({arrayArgument(argument, bounds), argument.type}, false);
      for (ir::Value* part : {bounds.low, bounds.high, bounds.shadow, bounds.isConstant}) call.passExtra(part);
    } else if (argument.isCopied) {
      const Symbol& array = *subscriptedRoot(argument).symbol;
      ir::Value* outer = std::exchange(locals_[array.id], copyOfConstant(array));
      call.pass(operand(argument), false);
      locals_[array.id] = outer;
    } else {
      call.pass(operand(argument), index < lastWithEffects, argument.kind == ExprKind::Call);
    }
  }
}

ir::Value* FunctionGenerator::copyOfConstant(const Symbol& array) {
  ir::Value* copy = emit_.newTemporary(array.type);
  emit_.write(copy, array.type, addressOf(array));
  return copy;
}

ir::Value* FunctionGenerator::variadicArgument(const Expr& expr) {
  ir::Value* list = value(*expr.left);
  locate(expr.position);
  return emit_.read(owner_.abi.nextVariadic(builder_, list, owner_.convention.describe(expr.type)), expr.type);
}

}  // namespace frontend
