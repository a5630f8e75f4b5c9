#include "frontend/irgen/outgoing_call.h"

#include "frontend/ast/ir_equivalents.h"
#include "frontend/irgen/module_generator.h"

namespace frontend {

using Kind = ir::AggregatePassing::Kind;

OutgoingCall::OutgoingCall(Emitter& emit, CallShape shape, const Type* result)
    : emit_(emit), shape_(std::move(shape)), result_(result) {
  if (shape_.hasResultAddress()) values_.push_back(emit.newTemporary(result));
}

void OutgoingCall::pass(Operand argument, bool mustCopy, bool isTemporary) {
  const ir::AggregatePassing& passing = shape_.arguments[passed_++];
  if (isSimple(argument.type)) {
    if (passing.pieces.empty()) return values_.push_back(widenForCall(emit_.builder, argument));
    ir::Value* held = emit_.newSlot(argument.type);
    emit_.builder.store(held, argument.value);
    argument.value = held;
  }
  values_.insert(values_.end(), passing.integerPadding, emit_.constant(ir::i64, 0));
  values_.insert(values_.end(), passing.floatPadding, emit_.constant(ir::f64, 0));
  for (const ir::Piece& piece : passing.pieces) {
    values_.push_back(emit_.owner.convention.loadPiece(emit_, argument, piece));
  }
  if (passing.kind == Kind::Pieces) return;
  if (isTemporary || (passing.kind != Kind::Reference && !mustCopy)) return values_.push_back(argument.value);
  values_.push_back(emit_.newTemporary(argument.type));
  emit_.write(values_.back(), argument.type->unqualified, argument.value);
}

ir::Value* OutgoingCall::finish(ir::Value* target) {
  ir::Builder& builder = emit_.builder;
  values_.insert(values_.end(), extras_.begin(), extras_.end());
  const ir::Function* callee = target->is(ir::Op::Symbol) ? ir::asFunction(target->symbol) : nullptr;
  bool isAsDeclared = callee && callee->signature() == shape_.signature;
  ir::Value* call =
      builder.call(target, isAsDeclared ? &callee->signature() : emit_.owner.module().keep(shape_.signature), values_);
  if (result_->isVoid()) return nullptr;
  if (isSimple(result_)) return narrowAfterCall(builder, {call, result_});
  if (shape_.hasResultAddress()) return values_.front();

  const std::vector<ir::Piece>& pieces = shape_.result.pieces;
  std::vector<ir::Value*> results;
  for (unsigned index = 0; index < pieces.size(); ++index) results.push_back(builder.result(call, index));
  ir::Value* slot = emit_.newSlot(result_);
  for (unsigned index = 0; index < pieces.size(); ++index) {
    emit_.owner.convention.storePiece(emit_, {slot, result_}, pieces[index], results[index]);
  }
  return slot;
}

}  // namespace frontend
