// Writes the text form of machine IR.
#include <fmt/core.h>

#include "backend/mir/module.h"
#include "backend/mir/target.h"
#include "backend/mir/text/debug_text.h"
#include "backend/mir/text/text.h"
#include "backend/mir/text/text_syntax.h"
#include "midend/ir/symbol.h"
#include "midend/ir/text.h"
#include "support/text_reader.h"

namespace backend {
namespace {

std::string printClass(RegClass regClass) {
  std::string text = fmt::format("{}{}", regClass.bank == Bank::General ? 'g' : 'v', 8 * regClass.bytes);
  return regClass.count > 1 ? fmt::format("{}x{}", text, regClass.count) : text;
}

class InstructionPrinter {
 public:
  InstructionPrinter(const MachineFunction& function, const Instruction& instruction)
      : function_(function), instruction_(instruction), info_(instruction.info()) {}

  std::string print() const {
    std::string results;
    std::string inputs;
    for (unsigned index = 0; index < info_.specCount && index < instruction_.operands.size(); ++index) {
      append(instruction_[index].isDef ? results : inputs, operand(index));
    }
    std::string uses;
    std::string defs;
    for (size_t index = info_.specCount; index < instruction_.operands.size(); ++index) {
      const Operand& extra = instruction_[index];
      if (extra.isBase || extra.isIndex || isAddressUpdate(index)) continue;
      if (extra.isFixed) {
        append(extra.isDef ? defs : uses, (extra.isEarly ? "early " : "") + reg(extra, 0));
      } else if (instruction_.is(op::Phi) && extra.isBlock()) {
        inputs += fmt::format(" from b{}", extra.block->index);
      } else {
        append(inputs, operand(index));
      }
    }
    std::string text = results.empty() ? mnemonic() : results + " = " + mnemonic();
    if (!inputs.empty()) text += ' ' + inputs;
    if (!uses.empty()) text += " uses(" + uses + ')';
    if (!defs.empty()) text += " defs(" + defs + ')';
    return text + notes() + ir::printLocation(instruction_.location);
  }

 private:
  static void append(std::string& list, const std::string& item) { list += list.empty() ? item : ", " + item; }

  bool isAddressUpdate(size_t index) const {
    return index + 1 == instruction_.operands.size() && instruction_.hasAddress() &&
           instruction_.address().update != Address::Update::None;
  }

  std::string mnemonic() const {
    std::string text(info_.name);
    Shape shape = instruction_.shape;
    if (shape.lane != 0) {
      text += fmt::format(".{}x{}", shape.lanes(), 8 * shape.lane);
    } else if (shape.bytes != 0) {
      text += fmt::format(".{}", 8 * shape.bytes);
    }
    if (shape.count > 1) text += fmt::format(".x{}", shape.count);
    if (instruction_.condition != Condition::None) text += fmt::format(".{}", nameOf(instruction_.condition));
    return text;
  }

  std::string notes() const {
    std::string text;
    if (instruction_.takenPercent != 50) text += fmt::format(" taken {}", instruction_.takenPercent);
    if (instruction_.unwind.stackGrowth != 0) text += fmt::format(" grows {}", instruction_.unwind.stackGrowth);
    std::string_view action = unwindActionNames[static_cast<size_t>(instruction_.unwind.action)];
    if (!action.empty()) text += fmt::format(" {}", action);
    return text;
  }

  std::string operand(size_t index) const {
    const Operand& operand = instruction_[index];
    switch (operand.kind) {
      case Operand::Kind::Immediate: return std::to_string(operand.value);
      case Operand::Kind::Memory: return address(instruction_.address());
      case Operand::Kind::Block: return fmt::format("b{}", operand.block->index);
      case Operand::Kind::Symbol: return anchor(Anchor::symbol(operand.value));
      default: break;
    }
    Shape shape = instruction_.shape;
    return reg(operand, index < info_.specCount ? info_.specs[index].bytesFor(shape) : shape.bytes);
  }

  std::string name(Reg reg) const {
    return reg.isVirtual() ? fmt::format("%{}", reg.index()) : function_.target.registers.names[reg.id()];
  }

  std::string reg(const Operand& operand, unsigned impliedBytes) const {
    std::string text = (operand.isUndefined ? "undef " : "") + name(operand.reg);
    if (operand.isVirtual()) {
      RegClass regClass = function_.classOf(operand.reg);
      if (operand.count < regClass.count) text += fmt::format("#{}", unsigned{operand.part});
      if (operand.isDef || operand.isUndefined) text += ':' + printClass(regClass);
    }
    return operand.bytes == impliedBytes ? text : fmt::format("{}/{}", text, 8 * operand.bytes);
  }

  std::string anchor(Anchor anchor) const {
    switch (anchor.kind) {
      case Anchor::Kind::Slot: return fmt::format("slot{}", anchor.id);
      case Anchor::Kind::Constant: return fmt::format("const{}", anchor.id);
      case Anchor::Kind::Symbol: return '@' + support::quoteName(function_.module.symbol(anchor.id).name);
      case Anchor::Kind::GotEntry: return "got " + this->anchor(Anchor::symbol(anchor.id));
      default: return "unknown";
    }
  }

  std::string address(const Address& address) const {
    std::string terms;
    auto add = [&](const std::string& term) { terms += terms.empty() ? term : " + " + term; };
    if (address.anchor) add(anchor(address.anchor));
    if (address.base) add(name(address.base));
    if (address.index) {
      add(fmt::format("{}{}{} * {}", extendNames[static_cast<size_t>(address.extend)],
                      address.extend == Address::Extend::None ? "" : " ", name(address.index), address.scale));
    }
    if (address.offset != 0) add(std::to_string(address.offset));

    std::string text = '[' + terms + ']';
    if (address.update != Address::Update::None) text += address.update == Address::Update::Before ? " pre" : " post";
    MemoryFacts implied = Address::at(address.anchor).facts;
    if (address.facts.object != implied.object) text += " in " + anchor(address.facts.object);
    if (address.facts.isVolatile) text += " volatile";
    if (address.facts.isReadOnly && !implied.isReadOnly) text += " readonly";
    if (address.facts.isAligned) text += " aligned";
    return text;
  }

  const MachineFunction& function_;
  const Instruction& instruction_;
  const OpcodeInfo& info_;
};

std::string printFrame(const MachineFunction& function) {
  std::string text;
  for (size_t id = 0; id < function.slots.size(); ++id) {
    const Slot& slot = function.slots[id];
    text += fmt::format("  slot{} {} {} align {}", id, slotKindNames[static_cast<size_t>(slot.kind)], slot.size,
                        slot.alignment);
    text += slot.kind == Slot::Kind::Incoming ? fmt::format(" at {}\n", slot.offset) : "\n";
  }
  for (size_t id = 0; id < function.constants.size(); ++id) {
    text += fmt::format("  const{} {}\n", id, support::quoteString(function.constants[id]));
  }
  for (const std::string& lines : function.assembly) text += fmt::format("  text {}\n", support::quoteString(lines));
  for (const FrameFlag& flag : frameFlags) {
    if (function.*flag.member) text += fmt::format("  {}\n", flag.word);
  }
  if (function.outgoingBytes != 0) text += fmt::format("  outgoing {}\n", function.outgoingBytes);
  for (const SavedRegister& saved : function.savedRegisters) {
    text += fmt::format("  saved {} at {}\n", function.target.registers.names[saved.reg.id()], saved.offset);
  }
  return text;
}

}  // namespace

std::string printInstruction(const MachineFunction& function, const Instruction& instruction) {
  return InstructionPrinter(function, instruction).print();
}

std::string printFunction(const MachineFunction& function) {
  std::string text = fmt::format("machine @{} {} {{\n{}", support::quoteName(function.name()), nameOf(function.form),
                                 printFrame(function));
  for (const Block* block : function.blocks) {
    text += fmt::format("b{}:{}{}{}\n", block->index, block->savesFrame ? " prologue" : "",
                        block->restoresFrame ? " epilogue" : "", block->isAligned ? " aligned" : "");
    for (const Instruction& instruction : *block) text += "  " + printInstruction(function, instruction) + '\n';
  }
  return text + printDebugValues(function) + "}\n";
}

std::string printModule(const MachineModule& module) {
  std::string text = ir::printDeclarations(*module.declarations, true);
  for (const auto& function : module.functions) text += '\n' + printFunction(*function);
  return text;
}

}  // namespace backend
