#include "frontend/sema/statements/assembly.h"

#include <charconv>
#include <set>

#include "frontend/ast/ir_equivalents.h"
#include "frontend/constants/constants.h"
#include "frontend/sema/expressions/conversions.h"
#include "frontend/sema/expressions/expressions.h"
#include "frontend/sema/expressions/operators.h"
#include "midend/ir/abi.h"

namespace frontend {
namespace {

using Kind = ir::AssemblyOperand::Kind;

constexpr size_t mostOperands = 30;

/// Of several alternatives, the first is taken for every operand.
std::string_view firstAlternative(std::string_view constraint) {
  return constraint.substr(0, constraint.find(','));
}

bool fitsOneValue(const Type* type) {
  uint64_t size = type->size();
  return isSimple(type) || (!type->isArray() && size <= sizeof(uint64_t) && std::has_single_bit(size));
}

}  // namespace

struct AssemblyChecker::Choices : ir::AsmChoices {};

void AssemblyChecker::check(Stmt& stmt) {
  statement_ = stmt.assembly;
  if (statement_->outputs.size() + statement_->inputs.size() > mostOperands) {
    fail(stmt.position, "'asm' takes at most {} operands", mostOperands);
  }
  for (AssemblyOperand& output : statement_->outputs) addOutput(output);
  for (AssemblyOperand& input : statement_->inputs) addInput(input);
  for (const AssemblyOperand& clobber : statement_->clobbers) addClobber(clobber);
  result_.text = numberedText(stmt.position);
  std::string flaw = context_.abi.asmTemplateError(result_.text, result_.operands.size());
  if (!flaw.empty()) fail(stmt.position, "{}", flaw);

  for (unsigned index = 0; index < statement_->outputs.size(); ++index) {
    if (statement_->outputs[index].constraint.starts_with('+') && result_.operands[index].isResult()) {
      result_.operands.push_back({.kind = Kind::Tied, .name = {}, .tiedTo = index, .type = {}});
    }
  }
  checkNamedRegisters(stmt.position);
  result_.isVolatile = statement_->isVolatile || statement_->outputs.empty();
  result_.clobbersMemory |= statement_->isBasic;
  statement_->checked = &context_.unit.assemblies.emplace_back(std::move(result_));
}

/// Leaves out registers that cannot hold the value. A register variable goes in its own.
AssemblyChecker::Choices AssemblyChecker::choicesFor(const AssemblyOperand& operand) {
  const Expr& value = *operand.value;
  std::optional<int64_t> constant;
  if (value.isConstant && isSimple(value.type) && !value.type->isFloating()) constant = integerValue(value);
  std::optional<ir::AsmChoices> choices = context_.abi.asmConstraint(firstAlternative(operand.constraint), constant);
  if (!choices) fail(operand.position, "the constraint '{}' is not supported on this target", operand.constraint);
  const Symbol* variable = value.kind == ExprKind::Name ? value.symbol : nullptr;
  if (variable && variable->isRegister && !variable->assemblerName.empty() && !choices->registers.empty()) {
    choices->registers = context_.abi.asmRegister(variable->assemblerName).value_or("");
    if (choices->registers.empty()) {
      fail(variable->position, "'{}' cannot be used as a register here", variable->assemblerName);
    }
  }
  if (!choices->registers.empty() &&
      !(fitsOneValue(value.type) && context_.abi.asmRegisterHolds(choices->registers, value.type->size()))) {
    choices->registers.clear();
  }
  return {*choices};
}

void AssemblyChecker::addOutput(AssemblyOperand& output) {
  std::string_view constraint = output.constraint;
  if (!constraint.starts_with('=') && !constraint.starts_with('+')) {
    fail(output.position, "the constraint of an output starts with '=' or '+'");
  }
  const Expr& target = *(output.value = expressions().check(output.value));
  if (!target.type->isArray() || !target.isLvalue) {
    OperatorChecker(context_).requireModifiable(target, target.position, "asm");
  }
  Choices choices = choicesFor(output);
  ir::AssemblyOperand& operand = result_.operands.emplace_back();
  operand.isOutput = true;
  if (!choices.registers.empty()) {
    operand.name = choices.registers;
    operand.isEarlyClobber = firstAlternative(constraint).find('&') != std::string_view::npos;
    operand.type = isSimple(target.type) ? irType(target.type) : ir::integerType(8 * target.type->size());
  } else if (choices.memory) {
    operand.kind = Kind::Memory;
    OperatorChecker(context_).noteAddressTaken(target, target.position);
  } else {
    fail(output.position, "the constraint '{}' has no place for '{}'", constraint, spell(target.type));
  }
}

void AssemblyChecker::addInput(AssemblyOperand& input) {
  if (input.constraint.find_first_of("=+&") != std::string_view::npos) {
    fail(input.position, "the constraint of an input cannot have '=', '+' or '&'");
  }
  Expr* object = expressions().check(input.value);
  input.value = conversions().asValue(object);
  if (addTie(input)) return;
  Choices choices = choicesFor(input);
  std::optional<ConstantAddress> address = choices.symbol ? constantAddress(*input.value) : std::nullopt;
  ir::AssemblyOperand& operand = result_.operands.emplace_back();
  if (choices.integer || (address && address->symbol && choices.registers.empty())) {
    operand.kind = Kind::Immediate;
    operand.addend = choices.integer ? 0 : address->offset;
  } else if (!choices.registers.empty()) {
    operand.name = choices.registers;
  } else if (choices.memory) {
    operand.kind = Kind::Memory;
    if (!object->isLvalue || object->isBitField()) return;
    input.value = object;
    OperatorChecker(context_).noteAddressTaken(*object, object->position);
  } else {
    fail(input.position, "this value does not meet the constraint '{}'", input.constraint);
  }
}

/// A constraint that is the number or the name of an output.
bool AssemblyChecker::addTie(AssemblyOperand& input) {
  std::string_view text = firstAlternative(input.constraint);
  if (text.starts_with('%')) text.remove_prefix(1);
  size_t number = 0;
  bool isNumber = std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc();
  if (!isNumber && !text.starts_with('[')) return false;
  if (!isNumber) number = numberOf(text.substr(1, text.find(']') - 1)).value_or(SIZE_MAX);
  auto isTiedToIt = [&](const ir::AssemblyOperand& other) {
    return other.kind == Kind::Tied && other.tiedTo == number;
  };
  bool isFree = number < statement_->outputs.size() && result_.operands[number].isResult() &&
                !statement_->outputs[number].constraint.starts_with('+') &&
                std::ranges::none_of(result_.operands, isTiedToIt);
  if (!isFree) fail(input.position, "'{}' must name an output in a register that has no other input", input.constraint);
  const Type* type = input.value->type;
  if (!fitsOneValue(type) ||
      (type->size() > sizeof(uint64_t)) != (result_.operands[number].type.bytes() > sizeof(uint64_t))) {
    fail(input.position, "'{}' cannot share a register with that output", spell(type));
  }
  result_.operands.push_back({.kind = Kind::Tied, .name = {}, .tiedTo = static_cast<unsigned>(number), .type = {}});
  return true;
}

void AssemblyChecker::addClobber(const AssemblyOperand& clobber) {
  if (clobber.constraint == "memory") {
    result_.clobbersMemory = true;
    return;
  }
  std::optional<std::string> name = context_.abi.asmRegister(clobber.constraint);
  if (!name) fail(clobber.position, "'{}' is not a register that 'asm' may clobber on this target", clobber.constraint);
  if (!name->empty() && std::ranges::count(result_.clobbers, *name) == 0) result_.clobbers.push_back(*name);
}

/// One register cannot hold two outputs, or two inputs, or be clobbered while it holds either.
void AssemblyChecker::checkNamedRegisters(Position position) {
  std::set<std::string> outputs(result_.clobbers.begin(), result_.clobbers.end());
  std::set<std::string> inputs = outputs;
  for (const ir::AssemblyOperand& operand : result_.operands) {
    const ir::AssemblyOperand& placed = operand.kind == Kind::Tied ? result_.operands[operand.tiedTo] : operand;
    const std::string& name = placed.name;
    if (name.empty() || name == ir::AsmChoices::anyGeneral || name == ir::AsmChoices::anyVector) continue;
    bool isTaken = operand.isOutput && !outputs.insert(name).second;
    if (operand.isOutput == placed.isEarlyClobber || (!operand.isOutput && &placed == &operand)) {
      isTaken |= !inputs.insert(name).second;
    }
    if (isTaken) fail(position, "this 'asm' uses the register '{}' for two things at once", name);
  }
}

std::optional<size_t> AssemblyChecker::numberOf(std::string_view name) const {
  size_t number = 0;
  for (std::span<AssemblyOperand> operands : {statement_->outputs, statement_->inputs}) {
    for (const AssemblyOperand& operand : operands) {
      if (operand.name && operand.name->text == name) return number;
      ++number;
    }
  }
  return std::nullopt;
}

std::string AssemblyChecker::numberedText(Position position) {
  std::string text;
  std::string_view rest = statement_->text;
  while (!rest.empty()) {
    bool isEscape = rest.front() == '%';
    text += rest.front();
    rest.remove_prefix(1);
    if (isEscape && statement_->isBasic) text += '%';
    if (!isEscape || statement_->isBasic || rest.empty()) continue;
    if (rest.front() != '[') {
      bool isModifier = std::isalpha(static_cast<unsigned char>(rest.front())) != 0;
      text += rest.front();
      rest.remove_prefix(1);
      if (!isModifier || !rest.starts_with('[')) continue;
    }
    size_t close = rest.find(']');
    std::optional<size_t> number = numberOf(rest.substr(1, close - 1));
    if (!number || close == std::string_view::npos) {
      fail(position, "no operand has the name '{}'", rest.substr(1, close - 1));
    }
    text += std::to_string(*number);
    rest.remove_prefix(close + 1);
  }
  return text;
}

}  // namespace frontend
