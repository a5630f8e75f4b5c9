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

/// How much of the stack an argument takes there.
uint64_t stackBytesOf(const ir::Parameter& parameter) {
  return parameter.passing == ir::Passing::StackCopy ? parameter.bytes
                                                     : std::max<uint64_t>(parameter.type.bytes(), stackWord);
}

}  // namespace

Selector::ArgumentPlan Selector::planArguments(const ir::Signature& signature) const {
  const CallingConvention& convention = target.convention;
  ArgumentPlan plan;
  for (const ir::Parameter& parameter : signature.parameters) {
    Bank bank = classOf(parameter.type).bank;
    if (convention.floatsOverflowToGeneral && plan.vectorCount == convention.arguments.vector.size()) {
      bank = Bank::General;
    }
    unsigned& used = bank == Bank::General ? plan.generalCount : plan.vectorCount;
    bool isCopied = parameter.passing == ir::Passing::StackCopy;
    if (parameter.passing == ir::Passing::ResultAddress && convention.resultAddress) {
      plan.places.push_back({convention.resultAddress});
    } else if (!isCopied && parameter.type != ir::f80 && used < convention.arguments[bank].size()) {
      plan.places.push_back({convention.arguments[bank][used++]});
    } else {
      uint32_t alignment = std::max(parameter.alignment, parameter.type.bytes());
      plan.alignment = std::max(plan.alignment, alignment);
      plan.stackBytes = static_cast<int64_t>(alignedUp(plan.stackBytes, alignment));
      plan.places.push_back({Reg(), plan.stackBytes});
      plan.stackBytes += static_cast<int64_t>(alignedUp(stackBytesOf(parameter), stackWord));
    }
  }
  if (!fitsInt32(plan.stackBytes)) throw support::UserError("the arguments of a call need more than 2 GiB of stack");
  return plan;
}

/// None for an f80.
std::vector<Reg> Selector::resultRegisters(const ir::Signature& signature) const {
  std::vector<Reg> registers;
  std::array<size_t, bankCount> used{};
  for (ir::Type type : signature.results) {
    if (type == ir::f80) {
      registers.emplace_back();
      continue;
    }
    Bank bank = classOf(type).bank;
    size_t index = used[static_cast<size_t>(bank)]++;
    if (index >= target.convention.results[bank].size()) {
      throw support::UserError("a function has more results than the target can return");
    }
    registers.push_back(target.convention.results[bank][index]);
  }
  return registers;
}

Reg Selector::copyFrom(Reg physical, RegClass regClass) {
  return inBank(builder.compute(op::Copy, regClass.bytes, {physical}), regClass.bank);
}

void Selector::receiveParameters() {
  builder.location = source_.location;
  ir::Signature signature = inParts(source_.signature());
  ArgumentPlan plan = planArguments(signature);
  std::vector<Part> parts;
  for (const Value* parameter : source_.parameters()) addParts(parts, parameter);
  for (size_t index = 0; index < parts.size(); ++index) {
    if (plan.places[index].reg) bind(parts[index], copyFrom(plan.places[index].reg, classOf(typeOf(parts[index]))));
  }
  if (signature.isVariadic) saveVariadicRegisters(plan);
  for (size_t index = 0; index < parts.size(); ++index) {
    if (plan.places[index].reg || !parts[index].value->isUsed()) continue;
    const ir::Parameter& parameter = signature.parameters[index];
    bool isCopied = parameter.passing == ir::Passing::StackCopy;
    Slot slot{Slot::Kind::Incoming, stackBytesOf(parameter), stackWord, plan.places[index].offset};
    Address address = Address::at(Anchor::slot(function.newSlot(slot)));
    address.facts.isReadOnly = !isCopied;
    bind(parts[index],
         isCopied ? addressInRegister(address) : builder.computeAs(classOf(parameter.type), op::Load, {address}));
  }
}

void Selector::saveVariadicRegisters(const ArgumentPlan& plan) {
  const RegistersByBank& arguments = target.convention.arguments;
  if (target.convention.hasOneVariadicArea) {
    auto unnamed = std::span(arguments.general).subspan(plan.generalCount);
    int64_t bytes = stackWord * std::ssize(unnamed);
    variadicArea_.stack =
        function.newSlot({Slot::Kind::Incoming, static_cast<uint64_t>(bytes), stackWord, plan.stackBytes - bytes});
    for (int64_t index = 0; index < std::ssize(unnamed); ++index) {
      store(Address::at(Anchor::slot(variadicArea_.stack), stackWord * index), stackWord, unnamed[index]);
    }
    return;
  }
  uint64_t vectorStart = stackWord * arguments.general.size();
  uint64_t size = vectorStart + VariadicArea::vectorStride * arguments.vector.size();
  variadicArea_ = {function.newSlot({Slot::Kind::Local, size, FrameLayout::alignment}),
                   function.newSlot({Slot::Kind::Incoming, 0, stackWord, plan.stackBytes}), plan.generalCount,
                   plan.vectorCount};
  Address area = Address::at(Anchor::slot(variadicArea_.registers));
  for (size_t index = plan.generalCount; index < arguments.general.size(); ++index) {
    store(area.plus(static_cast<int64_t>(stackWord * index)), stackWord, arguments.general[index]);
  }
  unsigned vectorBytes = std::min(VariadicArea::vectorStride, target.widestRegister(Bank::Vector));
  for (size_t index = plan.vectorCount; index < arguments.vector.size(); ++index) {
    store(area.plus(static_cast<int64_t>(vectorStart + VariadicArea::vectorStride * index)), vectorBytes,
          arguments.vector[index]);
  }
}

/// Returns the fixed operands that read the registers. An integer constant is built in its place.
std::vector<Operand> Selector::moveToRegisters(std::span<const std::pair<Reg, Part>> moves) {
  std::vector<Reg> sources;
  for (auto [to, part] : moves) {
    sources.push_back(part.value->isConstant() && to.bank() == Bank::General ? Reg() : inBank(reg(part), to.bank()));
  }
  std::vector<Operand> operands;
  for (size_t index = 0; index < moves.size(); ++index) {
    auto [to, part] = moves[index];
    Shape shape = shapeOf(typeOf(part));
    if (sources[index]) {
      builder.copy(to, sources[index], shape);
    } else {
      builder.emit(op::Imm, shape, {to, part.value->bits()});
    }
    operands.push_back(Operand::use(to, shape.bytes));
    operands.back().isFixed = true;
  }
  return operands;
}

/// The call itself is the first result, and a `result` just after it stands for each of the others.
void Selector::selectCall(const Value& call) {
  const Value* callee = call.operand(0);
  Input destination =
      callee->is(Op::Symbol) ? Input(Operand::symbol(function.module.idOf(*callee->symbol))) : Input(reg(callee));
  std::vector<Part> arguments;
  for (unsigned index = 0; index < call.argumentCount(); ++index) addParts(arguments, call.argument(index));
  std::vector<Part> receivers;
  std::vector<bool> isWanted;
  std::vector<const Value*> values = resultsOf(call);
  for (size_t index = 0; index < values.size(); ++index) {
    receivers.push_back({values[index]});
    if (isPair(call.signature->results[index])) receivers.push_back({values[index], true});
    isWanted.resize(receivers.size(), values[index] != nullptr && values[index]->isUsed());
  }

  Opcode opcode = call.returnsTwice() ? op::CallTwice : op::Call;
  std::vector<Reg> results = emitCall(opcode, destination, inParts(*call.signature), arguments, isWanted);
  for (size_t index = 0; index < results.size(); ++index) {
    if (isWanted[index]) bind(receivers[index], results[index]);
  }
}

/// Stack arguments lie at the bottom of the frame. Those that need more alignment than it has get room below it.
std::vector<Reg> Selector::emitCall(Opcode opcode, const Input& callee, const ir::Signature& signature,
                                    std::span<const Part> arguments, const std::vector<bool>& isWanted) {
  ArgumentPlan plan = planArguments(signature);
  Reg oldStack;
  if (plan.alignment > FrameLayout::alignment) {
    oldStack = getStack();
    growStack(constant(Shape(8), static_cast<int64_t>(alignedUp(plan.stackBytes, plan.alignment) + plan.alignment)));
    setStack(roundedUp(getStack(), plan.alignment));
  } else {
    function.outgoingBytes = std::max<uint32_t>(function.outgoingBytes, plan.stackBytes);
  }
  std::vector<Operand> inRegisters = passArguments(signature, plan, arguments);
  Reg counter = signature.isVariadic ? target.convention.vectorArgumentCount : Reg();
  if (counter) builder.emit(op::Imm, 4, {counter, plan.vectorCount});
  Instruction* call = builder.emit(opcode, {}, {callee});
  call->operands.insert(call->operands.end(), inRegisters.begin(), inRegisters.end());
  if (counter) call->addFixedUse(counter, 4);

  std::vector<Reg> results = receiveResults(*call, signature, isWanted);
  if (oldStack) setStack(oldStack);
  return results;
}

std::vector<Operand> Selector::passArguments(const ir::Signature& signature, const ArgumentPlan& plan,
                                             std::span<const Part> arguments) {
  std::vector<std::pair<Reg, Part>> moves;
  for (size_t index = 0; index < arguments.size(); ++index) {
    const Value* argument = arguments[index].value;
    Address place = Address::at(target.registers.stackPointer, plan.places[index].offset);
    if (plan.places[index].reg) {
      moves.emplace_back(plan.places[index].reg, arguments[index]);
    } else if (signature.parameters[index].passing == ir::Passing::StackCopy) {
      copyBytes(place, addressOf(argument), signature.parameters[index].bytes);
    } else if (isPair(argument->type)) {
      store(place, stackWord, reg(arguments[index]));
    } else if (argument->type == ir::i32 && target.convention.extendsWordsOnStack) {
      store(place, stackWord, widened(argument, true));
    } else {
      Shape shape = shapeOf(argument->type);
      store(place, shape, immediateOrReg(op::Store, shape, argument));
    }
  }
  return moveToRegisters(moves);
}

/// An f80 has to leave the x87's stack even if nothing wants it.
std::vector<Reg> Selector::receiveResults(Instruction& call, const ir::Signature& signature,
                                          const std::vector<bool>& isWanted) {
  std::vector<Reg> registers = resultRegisters(signature);
  std::vector<Reg> results(registers.size());
  for (size_t index = 0; index < results.size(); ++index) {
    if (!registers[index] || !isWanted[index]) continue;
    RegClass regClass = classOf(signature.results[index]);
    call.addFixedDef(registers[index], regClass.bytes);
    results[index] = builder.computeAs(regClass, op::Copy, {registers[index]});
  }
  for (size_t index = 0; index < results.size(); ++index) {
    if (!registers[index]) results[index] = popX87(ir::f80);
  }
  return results;
}

void Selector::callLibrary(const std::string& name, std::initializer_list<Reg> arguments) {
  const std::vector<Reg>& registers = target.convention.arguments.general;
  for (size_t index = 0; index < arguments.size(); ++index) {
    builder.copy(registers[index], arguments.begin()[index], function.classOf(arguments.begin()[index]).bytes);
  }
  Instruction* call = builder.emit(op::Call, {}, {Operand::symbol(function.module.libraryFunction(name))});
  for (size_t index = 0; index < arguments.size(); ++index) {
    call->addFixedUse(registers[index], function.classOf(arguments.begin()[index]).bytes);
  }
}

Reg Selector::callLibrary(const std::string& name, const Value& value, ir::Type result) {
  ir::Signature signature{{result}, {}};
  std::vector<Part> arguments;
  for (const Value* operand : value.operands()) {
    signature.parameters.push_back({operand->type});
    addParts(arguments, operand);
  }
  Operand callee = Operand::symbol(function.module.libraryFunction(name));
  std::vector<Reg> results = emitCall(op::Call, callee, inParts(signature), arguments, {true, true});
  if (isPair(result)) bind({&value, true}, results[1]);
  return results[0];
}

void Selector::selectReturn(const Value& value) {
  if (guardSlot_) checkStackGuard();
  const ir::Signature& signature = source_.signature();
  std::vector<Reg> registers = resultRegisters(inParts(signature));
  std::vector<Part> parts;
  for (const Value* result : value.operands()) addParts(parts, result);
  std::vector<std::pair<Reg, Part>> moves;
  for (size_t index = 0; index < parts.size(); ++index) {
    if (registers[index]) moves.emplace_back(registers[index], parts[index]);
  }
  for (size_t index = parts.size(); index-- > 0;) {
    if (!registers[index]) pushX87(parts[index].value);
  }
  bool hasResultAddress =
      !signature.parameters.empty() && signature.parameters[0].passing == ir::Passing::ResultAddress;
  if (hasResultAddress && !target.convention.resultAddress && moves.empty()) {
    moves.emplace_back(target.convention.results.general[0], Part{source_.parameters()[0]});
  }
  std::vector<Operand> results = moveToRegisters(moves);
  builder.emit(op::Return, {}, {})->operands.assign(results.begin(), results.end());
}

}  // namespace backend
