#include "backend/mir/text/parse_instruction.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>

#include "backend/mir/module.h"
#include "backend/mir/target.h"
#include "backend/mir/text/text_syntax.h"
#include "midend/ir/module.h"
#include "midend/ir/text.h"
#include "support/text_reader.h"

namespace backend {
namespace {

constexpr unsigned maxBits = 256;
constexpr unsigned maxTupleSize = 4;

bool isWidth(std::optional<uint32_t> bits) {
  return bits && std::has_single_bit(*bits) && *bits >= 8 && *bits <= maxBits;
}

bool isTupleSize(std::optional<uint32_t> count) {
  return count && *count >= 2 && *count <= maxTupleSize;
}

}  // namespace

std::optional<uint32_t> numberAfter(std::string_view prefix, std::string_view word) {
  if (!word.starts_with(prefix)) return std::nullopt;
  uint32_t number = 0;
  auto [end, error] = std::from_chars(word.data() + prefix.size(), word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
  return number;
}

Instruction* InstructionParser::parseLine() {
  std::vector<Operand> results;
  size_t start = reader_.offset();
  if (atRegister()) {
    do {
      results.push_back(parseRegister());
      results.back().isDef = true;
    } while (reader_.accept(","));
    reader_.expect("=");
  }
  Instruction* instruction = parseMnemonic();
  instruction->operands.assign(results.begin(), results.end());

  std::optional<Address> address;
  constexpr std::array<std::string_view, 8> trailers = {"uses",  "defs",     "taken", "grows",
                                                        "saves", "restores", "links", "!"};
  if (!reader_.atLineEnd() && std::ranges::find(trailers, reader_.peek()) == trailers.end()) {
    do {
      parseInput(*instruction, address);
    } while (reader_.accept(","));
  }
  size_t expected = instruction->info().specCount;
  if (instruction->operands.size() < expected ||
      (instruction->operands.size() > expected && !instruction->has(Variadic))) {
    reader_.failAt(start, fmt::format("'{}' has {} operands, counting results", instruction->info().name, expected));
  }
  for (unsigned index = 0; index < instruction->operands.size(); ++index) completeRegister(*instruction, index);
  if (reader_.accept("uses")) parseFixed(*instruction, false);
  if (reader_.accept("defs")) parseFixed(*instruction, true);
  if (address) {
    auto index = std::ranges::find_if(instruction->operands, &Operand::isMemory) - instruction->operands.begin();
    instruction->setAddress(index, *address);
  }
  parseNotes(*instruction);
  reader_.expectLineEnd();
  return instruction;
}

Instruction* InstructionParser::parseMnemonic() {
  size_t offset = reader_.offset();
  std::string_view word = reader_.word("an opcode");
  std::string_view name = word.substr(0, word.find('.'));
  const OpcodeInfo* info = function_.target.opcodes.find(name);
  if (info == nullptr) reader_.failAt(offset, fmt::format("{} has no opcode '{}'", function_.target.name, name));
  Instruction* instruction = function_.newInstruction(info->opcode, {});
  for (size_t dot = name.size(); dot < word.size();) {
    size_t end = std::min(word.find('.', dot + 1), word.size());
    parseSuffix(*instruction, word.substr(dot + 1, end - dot - 1), offset + dot + 1);
    dot = end;
  }
  return instruction;
}

void InstructionParser::parseSuffix(Instruction& instruction, std::string_view suffix, size_t offset) {
  size_t cross = std::min(suffix.find('x'), suffix.size());
  std::optional<uint32_t> before = numberAfter("", suffix.substr(0, cross));
  std::optional<uint32_t> after = numberAfter("x", suffix.substr(cross));
  if (std::optional<Condition> condition = conditionNamed(suffix)) {
    instruction.condition = *condition;
  } else if (cross == suffix.size() && isWidth(before)) {
    instruction.shape.bytes = *before / 8;
  } else if (cross == 0 && isTupleSize(after)) {
    instruction.shape.count = *after;
  } else if (before && *before <= maxBits && isWidth(after) && *after <= 64 && isWidth(*before * *after)) {
    instruction.shape.bytes = *before * *after / 8;
    instruction.shape.lane = *after / 8;
  } else {
    reader_.failAt(offset, "expected a width such as 32 or 4x32, a tuple size such as x2, or a condition");
  }
}

void InstructionParser::parseInput(Instruction& instruction, std::optional<Address>& address) {
  if (reader_.peek() == "[") {
    if (address || instruction.operands.size() >= instruction.info().specCount) {
      reader_.fail("an address cannot stand here");
    }
    address = parseAddress();
    instruction.operands.emplace_back().kind = Operand::Kind::Memory;
  } else if (reader_.peek() == "@") {
    instruction.operands.push_back(Operand::symbol(parseSymbol()));
  } else if (reader_.atNumber()) {
    instruction.operands.emplace_back();
    instruction.setImmediate(instruction.operands.size() - 1, reader_.integer());
  } else if (numberAfter("b", reader_.peek())) {
    instruction.operands.push_back(Operand::target(parseLabel()));
  } else {
    instruction.operands.push_back(parseRegister());
  }
  if (instruction.is(op::Phi)) {
    reader_.expect("from");
    instruction.operands.push_back(Operand::target(parseLabel()));
  }
}

void InstructionParser::parseFixed(Instruction& instruction, bool areDefs) {
  reader_.expect("(");
  do {
    bool isEarly = areDefs && reader_.accept("early");
    Reg reg = parsePhysical();
    reader_.expect("/");
    Operand operand = Operand::use(reg, parseBits() / 8);
    operand.isDef = areDefs;
    operand.isEarly = isEarly;
    operand.isFixed = true;
    instruction.operands.push_back(operand);
  } while (reader_.accept(","));
  reader_.expect(")");
}

void InstructionParser::parseNotes(Instruction& instruction) {
  if (reader_.accept("taken")) instruction.takenPercent = reader_.integer(1, 99);
  if (reader_.accept("grows")) {
    instruction.unwind.stackGrowth = static_cast<int32_t>(reader_.integer(-INT32_MAX, INT32_MAX));
  }
  for (auto action : {Unwind::Action::Saves, Unwind::Action::Restores, Unwind::Action::Links}) {
    if (reader_.accept(unwindActionNames[static_cast<size_t>(action)])) instruction.unwind.action = action;
  }
  instruction.location = ir::parseLocation(reader_, *function_.module.declarations);
}

/// Gives a register operand what the text leaves to the opcode table.
void InstructionParser::completeRegister(Instruction& instruction, unsigned index) {
  Operand& operand = instruction[index];
  if (!operand.isReg()) return;
  bool isListed = index < instruction.info().specCount;
  const OperandSpec& spec = instruction.info().specs[isListed ? index : 0];
  if (operand.bytes == 0) operand.bytes = spec.bytesFor(instruction.shape);
  if (spec.isTuple && (isListed || instruction.is(op::Phi))) operand.count = instruction.shape.count;
  operand.isEarly = isListed && spec.isEarly;
  if (operand.isDef && operand.isVirtual() && !registers_[operand.reg.index()].hasClass) {
    registers_[operand.reg.index()].hasClass = true;
    Bank bank = spec.takesGeneral && operand.bytes <= 8 ? Bank::General : Bank::Vector;
    function_.setClass(operand.reg, {bank, std::max<uint8_t>(operand.bytes, 4), operand.count});
  }
}

void InstructionParser::checkAllDefined() const {
  for (const RegisterState& state : registers_) {
    if (state.firstUse && !state.hasClass) reader_.failAt(*state.firstUse, "this register is never defined");
  }
}

bool InstructionParser::atRegister() const {
  const auto& names = function_.target.registers.names;
  std::string_view token = reader_.peek();
  return token == "%" || token == "undef" || (!token.empty() && std::ranges::find(names, token) != names.end());
}

Reg InstructionParser::parsePhysical() {
  const auto& names = function_.target.registers.names;
  const auto* found = std::ranges::find(names, reader_.peek());
  if (reader_.atEnd() || found == names.end()) {
    reader_.failExpecting(fmt::format("a register of {}", function_.target.name));
  }
  reader_.take();
  return Reg::physical(found - names.begin());
}

Reg InstructionParser::parseRegisterName() {
  size_t offset = reader_.offset();
  if (!reader_.accept("%")) return parsePhysical();
  auto index = static_cast<uint32_t>(reader_.integer(0, maxRegisterNumber));
  while (function_.registerCount() <= index) function_.newRegister({});
  registers_.resize(function_.registerCount());
  if (!registers_[index].firstUse) registers_[index].firstUse = offset;
  return Reg::virtualAt(index);
}

Operand InstructionParser::parseRegister() {
  bool isUndefined = reader_.accept("undef");
  Operand operand = Operand::use(parseRegisterName(), 0);
  operand.isUndefined = isUndefined;
  if (operand.isVirtual() && reader_.accept("#")) operand.part = reader_.integer(0, maxTupleSize - 1);
  if (operand.isVirtual() && reader_.accept(":")) {
    size_t offset = reader_.offset();
    RegClass regClass = parseClass();
    bool& hasClass = registers_[operand.reg.index()].hasClass;
    if (hasClass && function_.classOf(operand.reg) != regClass) {
      reader_.failAt(offset, "this register has another class already");
    }
    function_.setClass(operand.reg, regClass);
    hasClass = true;
  }
  if (reader_.accept("/")) operand.bytes = parseBits() / 8;
  return operand;
}

RegClass InstructionParser::parseClass() {
  std::string_view word = reader_.peek();
  size_t cross = std::min(word.find('x'), word.size());
  Bank bank = word.starts_with('g') ? Bank::General : Bank::Vector;
  std::optional<uint32_t> bits = numberAfter(bank == Bank::General ? "g" : "v", word.substr(0, cross));
  std::optional<uint32_t> count = numberAfter("x", word.substr(cross));
  unsigned widest = 8 * function_.target.widestRegister(bank);
  bool tupleExists = isTupleSize(count) && bank == Bank::Vector && function_.target.opcodes.has(op::Tuple);
  if (!isWidth(bits) || *bits < 32 || *bits > widest || (cross < word.size() && !tupleExists)) {
    reader_.failExpecting("a register class such as g32, g64 or v128");
  }
  reader_.take();
  return {bank, static_cast<uint8_t>(*bits / 8), static_cast<uint8_t>(count.value_or(1))};
}

unsigned InstructionParser::parseBits() {
  if (!isWidth(numberAfter("", reader_.peek()))) reader_.failExpecting("a width in bits");
  return reader_.integer();
}

Block* InstructionParser::parseLabel() {
  std::optional<uint32_t> number = numberAfter("b", reader_.peek());
  if (!number) reader_.failExpecting("a block such as b1");
  auto found = labels_.find(*number);
  if (found == labels_.end()) reader_.fail("there is no such block");
  reader_.take();
  return found->second;
}

SymbolId InstructionParser::parseSymbol() {
  size_t offset = reader_.offset();
  reader_.expect("@");
  const ir::Symbol* symbol = function_.module.declarations->find(reader_.name());
  if (symbol == nullptr) reader_.failAt(offset, "this symbol is not declared");
  return function_.module.idOf(*symbol);
}

std::optional<Anchor> InstructionParser::parseAnchor() {
  if (reader_.accept("got")) return Anchor::gotEntry(parseSymbol());
  if (reader_.peek() == "@") return Anchor::symbol(parseSymbol());
  std::optional<uint32_t> slot = numberAfter("slot", reader_.peek());
  std::optional<uint32_t> constant = numberAfter("const", reader_.peek());
  if (!slot && !constant) return std::nullopt;
  if (slot ? *slot >= function_.slots.size() : *constant >= function_.constants.size()) {
    reader_.fail("this is not declared");
  }
  reader_.take();
  return slot ? Anchor::slot(*slot) : Anchor::constant(*constant);
}

Address InstructionParser::parseAddress() {
  reader_.expect("[");
  Address address = Address::at(parseAnchor().value_or(Anchor()));
  if (!address.anchor) parseTerm(address);
  while (reader_.accept("+")) parseTerm(address);
  reader_.expect("]");
  parseFacts(address);
  return address;
}

void InstructionParser::parseTerm(Address& address) {
  if (reader_.atNumber()) {
    address.offset = reader_.integer(INT32_MIN, INT32_MAX);
    return;
  }
  if (address.index) reader_.failExpecting("an offset");
  for (auto extend : {Address::Extend::Signed, Address::Extend::Unsigned}) {
    if (reader_.accept(extendNames[static_cast<size_t>(extend)])) address.extend = extend;
  }
  Reg reg = parseRegisterName();
  bool isScaled = reader_.accept("*");
  if (isScaled) address.scale = reader_.integer(1, 32);
  if (isScaled || address.base || address.extend != Address::Extend::None) {
    address.index = reg;
  } else {
    address.base = reg;
  }
}

void InstructionParser::parseFacts(Address& address) {
  if (address.base && reader_.accept("pre")) address.update = Address::Update::Before;
  if (address.base && reader_.accept("post")) address.update = Address::Update::After;
  if (reader_.accept("in")) {
    std::optional<Anchor> object = reader_.accept("unknown") ? Anchor() : parseAnchor();
    if (!object) reader_.failExpecting("a slot, a symbol or a constant");
    address.facts.object = *object;
  }
  address.facts.isVolatile = reader_.accept("volatile");
  if (reader_.accept("readonly")) address.facts.isReadOnly = true;
  address.facts.isAligned = reader_.accept("aligned");
}

}  // namespace backend
