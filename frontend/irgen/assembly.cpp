#include "frontend/irgen/assembly.h"

#include "frontend/ast/ir_equivalents.h"
#include "frontend/constants/constants.h"

namespace frontend {
namespace {

using Kind = ir::AssemblyOperand::Kind;

/// A small struct goes in a register as an integer.
ir::Value* inRegister(Emitter& emit, Operand operand) {
  if (isSimple(operand.type)) return operand.value;
  return emit.builder.load(ir::integerType(8 * operand.type->size()), operand.value);
}

ir::Value* fromRegister(Emitter& emit, ir::Value* value, const Type* type) {
  if (isSimple(type)) return value;
  ir::Value* slot = emit.newSlot(type);
  emit.builder.store(slot, value);
  return slot;
}

/// An input that shares an output's register takes its type.
ir::Value* tiedInput(Emitter& emit, Operand input, ir::Type type) {
  ir::Value* value = inRegister(emit, input);
  if (value->type == type) return value;
  return emit.fromInteger(
      emit.builder.resize(emit.asInteger(value), ir::integerType(type.bits()), input.type->isSigned()), type);
}

ir::Value* memoryOperand(FunctionGenerator& generator, const Expr& expr) {
  if (expr.isLvalue) return generator.addressOf(expr);
  ir::Value* slot = generator.emitter().newSlot(expr.type);
  generator.emitter().write(slot, expr.type, generator.value(expr));
  return slot;
}

ir::Value* inputOperand(FunctionGenerator& generator, const Expr& expr, const ir::InlineAssembly& record,
                        size_t index) {
  Emitter& emit = generator.emitter();
  const ir::AssemblyOperand& operand = record.operands[index];
  switch (operand.kind) {
    case Kind::Register: return inRegister(emit, generator.operand(expr));
    case Kind::Tied: return tiedInput(emit, generator.operand(expr), record.operands[operand.tiedTo].type);
    case Kind::Memory: return memoryOperand(generator, expr);
    case Kind::Immediate: break;
  }
  if (expr.isConstant) {
    return emit.constant(expr.type->size() > 4 ? ir::i64 : ir::i32, static_cast<int64_t>(integerValue(expr)));
  }
  return emit.function.addressOf(emit.owner.symbolFor(*constantAddress(expr).value().symbol));
}

}  // namespace

void generateAssembly(FunctionGenerator& generator, const Stmt& stmt) {
  Emitter& emit = generator.emitter();
  const AssemblyStatement& source = *stmt.assembly;
  const ir::InlineAssembly& record = *source.checked;
  std::vector<ir::Value*> operands;
  std::vector<Place> results;
  std::vector<ir::Value*> updated;  ///< The old values of the outputs with a `+`, which come last.
  size_t index = 0;
  for (const AssemblyOperand& output : source.outputs) {
    if (!record.operands[index++].isResult()) {
      operands.push_back(generator.addressOf(*output.value));
      continue;
    }
    const Place& place = results.emplace_back(generator.place(*output.value));
    if (output.constraint.starts_with('+')) updated.push_back(inRegister(emit, {generator.load(place), place.type}));
  }
  for (const AssemblyOperand& input : source.inputs) {
    operands.push_back(inputOperand(generator, *input.value, record, index++));
  }
  operands.insert(operands.end(), updated.begin(), updated.end());

  generator.locate(stmt.position);
  ir::Value* assembly = emit.builder.assembly(emit.owner.module().keepAssembly(record), operands);
  std::vector<ir::Value*> values;
  for (unsigned result = 0; result < results.size(); ++result) values.push_back(emit.builder.result(assembly, result));
  for (unsigned result = 0; result < results.size(); ++result) {
    generator.store(results[result], fromRegister(emit, values[result], results[result].type));
  }
}

}  // namespace frontend
