// Selects calls, returns and the arrival of parameters, by the target's CallingConvention.
#include <algorithm>

#include "backend/mir/module.h"
#include "backend/select/selector.h"
#include "midend/ir/module.h"
#include "support/errors.h"

namespace backend {
namespace {

using ir::Op;

constexpr int64_t stackWord = 8;

}  // namespace

Selector::ArgumentPlan Selector::planArguments(const ir::Signature& signature) const {
  const CallingConvention& convention = target.convention;
  ArgumentPlan plan;
  for (const ir::Parameter& parameter : signature.parameters) {
    Bank bank = classOf(parameter.type).bank;
    unsigned& used = bank == Bank::General ? plan.generalCount : plan.vectorCount;
    bool isCopied = parameter.passing == ir::Passing::StackCopy;
    if (parameter.passing == ir::Passing::ResultAddress && convention.resultAddress) {
      plan.places.push_back({convention.resultAddress});
    } else if (!isCopied && used < convention.arguments[bank].size()) {
      plan.places.push_back({convention.arguments[bank][used++]});
    } else {
      plan.stackBytes = static_cast<int64_t>(alignedUp(plan.stackBytes, parameter.alignment));
      plan.places.push_back({Reg(), plan.stackBytes});
      plan.stackBytes += isCopied ? static_cast<int64_t>(alignedUp(parameter.bytes, stackWord)) : stackWord;
    }
  }
  if (!fitsInt32(plan.stackBytes)) throw support::UserError("the arguments of a call need more than 2 GiB of stack");
  return plan;
}

std::vector<Reg> Selector::resultRegisters(const ir::Signature& signature) const {
  std::vector<Reg> registers;
  std::array<size_t, bankCount> used{};
  for (ir::Type type : signature.results) {
    Bank bank = classOf(type).bank;
    size_t index = used[static_cast<size_t>(bank)]++;
    if (index >= target.convention.results[bank].size()) {
      throw support::UserError("a function has more results than the target can return");
    }
    registers.push_back(target.convention.results[bank][index]);
  }
  return registers;
}

void Selector::receiveParameters() {
  builder.location = source_.location;
  const ir::Signature& signature = source_.signature();
  ArgumentPlan plan = planArguments(signature);
  for (size_t index = 0; index < plan.places.size(); ++index) {
    const Value& value = *source_.parameters()[index];
    if (plan.places[index].reg) bind(value, builder.computeAs(classOf(value.type), op::Copy, {plan.places[index].reg}));
  }
  if (signature.isVariadic) saveVariadicRegisters(plan);
  for (size_t index = 0; index < plan.places.size(); ++index) {
    const Value& value = *source_.parameters()[index];
    if (plan.places[index].reg || !value.isUsed()) continue;
    bool isCopied = signature.parameters[index].passing == ir::Passing::StackCopy;
    uint64_t size = isCopied ? signature.parameters[index].bytes : stackWord;
    Address address =
        Address::at(Anchor::slot(function.newSlot({Slot::Kind::Incoming, size, stackWord, plan.places[index].offset})));
    address.facts.isReadOnly = !isCopied;
    bind(value, isCopied ? addressInRegister(address) : builder.computeAs(classOf(value.type), op::Load, {address}));
  }
}

void Selector::saveVariadicRegisters(const ArgumentPlan& plan) {
  const RegistersByBank& arguments = target.convention.arguments;
  uint64_t vectorStart = stackWord * arguments.general.size();
  uint64_t size = vectorStart + VariadicArea::vectorStride * arguments.vector.size();
  variadicArea_ = {function.newSlot({Slot::Kind::Local, size, FrameLayout::alignment}),
                   function.newSlot({Slot::Kind::Incoming, 0, stackWord, plan.stackBytes}), plan.generalCount,
                   plan.vectorCount};
  Address area = Address::at(Anchor::slot(variadicArea_.registers));
  for (size_t index = plan.generalCount; index < arguments.general.size(); ++index) {
    store(area.plus(static_cast<int64_t>(stackWord * index)), stackWord, arguments.general[index]);
  }
  for (size_t index = plan.vectorCount; index < arguments.vector.size(); ++index) {
    store(area.plus(static_cast<int64_t>(vectorStart + VariadicArea::vectorStride * index)), stackWord,
          arguments.vector[index]);
  }
}

/// Returns the fixed operands that read the registers. An integer constant is built in its place.
std::vector<Operand> Selector::moveToRegisters(std::span<const std::pair<Reg, const Value*>> moves) {
  std::vector<Reg> sources;
  for (auto [to, value] : moves) {
    sources.push_back(value->isConstant() && to.bank() == Bank::General ? Reg() : reg(value));
  }
  std::vector<Operand> operands;
  for (size_t index = 0; index < moves.size(); ++index) {
    auto [to, value] = moves[index];
    Shape shape = shapeOf(value->type);
    if (sources[index]) {
      builder.copy(to, sources[index], shape);
    } else {
      builder.emit(op::Imm, shape, {to, value->number});
    }
    operands.push_back(Operand::use(to, shape.bytes));
    operands.back().isFixed = true;
  }
  return operands;
}

void Selector::selectCall(const Value& call) {
  const ir::Signature& signature = *call.signature;
  ArgumentPlan plan = planArguments(signature);
  function.outgoingBytes = std::max<uint32_t>(function.outgoingBytes, plan.stackBytes);
  std::vector<std::pair<Reg, const Value*>> moves;
  for (unsigned index = 0; index < call.argumentCount(); ++index) {
    const Value* argument = call.argument(index);
    Address place = Address::at(target.registers.stackPointer, plan.places[index].offset);
    if (plan.places[index].reg) {
      moves.emplace_back(plan.places[index].reg, argument);
    } else if (signature.parameters[index].passing == ir::Passing::StackCopy) {
      copyBytes(place, addressOf(argument), signature.parameters[index].bytes);
    } else {
      Shape shape = shapeOf(argument->type);
      store(place, shape, immediateOrReg(op::Store, shape, argument));
    }
  }

  const Value* callee = call.operand(0);
  Input destination =
      callee->is(Op::Symbol) ? Input(Operand::symbol(function.module.idOf(*callee->symbol))) : Input(reg(callee));
  std::vector<Operand> arguments = moveToRegisters(moves);
  Reg counter = signature.isVariadic ? target.convention.vectorArgumentCount : Reg();
  if (counter) builder.emit(op::Imm, 4, {counter, plan.vectorCount});
  Instruction* instruction = builder.emit(op::Call, {}, {destination});
  instruction->operands.insert(instruction->operands.end(), arguments.begin(), arguments.end());
  if (counter) instruction->addFixedUse(counter, 4);

  receiveResults(call, *instruction);
}

/// The call itself is the first result, and a `result` just after it stands for each of the others.
void Selector::receiveResults(const Value& call, Instruction& instruction) {
  std::vector<Reg> results = resultRegisters(*call.signature);
  auto receive = [&](const Value& value, size_t index) {
    if (!value.isUsed()) return;
    instruction.addFixedDef(results[index], classOf(value.type).bytes);
    bind(value, builder.computeAs(classOf(value.type), op::Copy, {results[index]}));
  };
  if (!results.empty()) receive(call, 0);
  for (const Value* next = call.next; next->is(Op::Result); next = next->next) receive(*next, next->number);
}

void Selector::callLibrary(std::string_view name, std::initializer_list<Reg> arguments) {
  const ir::Symbol* callee = function.module.declarations->find(name);
  support::require(callee != nullptr, "the module was not prepared for selection");
  const std::vector<Reg>& registers = target.convention.arguments.general;
  for (size_t index = 0; index < arguments.size(); ++index) {
    builder.copy(registers[index], arguments.begin()[index], function.classOf(arguments.begin()[index]).bytes);
  }
  Instruction* call = builder.emit(op::Call, {}, {Operand::symbol(function.module.idOf(*callee))});
  for (size_t index = 0; index < arguments.size(); ++index) {
    call->addFixedUse(registers[index], function.classOf(arguments.begin()[index]).bytes);
  }
}

void Selector::selectReturn(const Value& value) {
  const ir::Signature& signature = source_.signature();
  std::vector<Reg> registers = resultRegisters(signature);
  std::vector<std::pair<Reg, const Value*>> moves;
  for (unsigned index = 0; index < value.operandCount(); ++index) {
    moves.emplace_back(registers[index], value.operand(index));
  }
  bool hasResultAddress =
      !signature.parameters.empty() && signature.parameters[0].passing == ir::Passing::ResultAddress;
  if (hasResultAddress && !target.convention.resultAddress && moves.empty()) {
    moves.emplace_back(target.convention.results.general[0], source_.parameters()[0]);
  }
  std::vector<Operand> results = moveToRegisters(moves);
  builder.emit(op::Return, {}, {})->operands.assign(results.begin(), results.end());
}

}  // namespace backend
