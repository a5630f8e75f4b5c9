#include "backend/mir/text/debug_text.h"

#include <fmt/core.h>

#include "backend/mir/debug_values.h"
#include "backend/mir/module.h"
#include "backend/mir/target.h"
#include "backend/mir/text/parse_instruction.h"
#include "backend/mir/text/text_syntax.h"
#include "midend/ir/debug_text.h"
#include "midend/ir/module.h"
#include "support/text_reader.h"

namespace backend {
namespace {

using ir::DebugValue;
using support::TextReader;
using Birth = DebugValues::Birth;

class MachineSyntax : public ir::DebugValueSyntax {
 public:
  explicit MachineSyntax(const MachineFunction& function) : function_(function) {}

  std::string print(const DebugValue& value) const override {
    if (value.kind == DebugValue::Kind::Register) return fmt::format("%{}", value.number);
    return fmt::format("{} {}", value.kind == DebugValue::Kind::Slot ? "slot" : "symbol", value.number);
  }

  DebugValue parse(TextReader& reader) const override {
    if (reader.accept("slot")) return {DebugValue::Kind::Slot, ir::parseIndex(reader, function_.slots.size())};
    if (reader.accept("symbol")) {
      return {DebugValue::Kind::Symbol, ir::parseIndex(reader, function_.module.declarations->variables().size())};
    }
    reader.expect("%");
    return {DebugValue::Kind::Register, ir::parseIndex(reader, maxRegisterNumber + 1)};
  }

 private:
  const MachineFunction& function_;
};

template <typename Place>
std::string printBirths(const MachineFunction& function, const std::unordered_map<Place, std::vector<Birth>>& births,
                        Place place, const Block* block, size_t instructionsBefore) {
  auto found = births.find(place);
  if (found == births.end()) return "";
  std::string text;
  for (auto [value, reg] : found->second) {
    text += fmt::format("  born %{} block {} after {}", value, block->index, instructionsBefore);
    if (reg.isPhysical()) text += " in " + function.target.registers.names[reg.id()];
    if (reg.isVirtual()) text += fmt::format(" in %{}", reg.index());
    text += '\n';
  }
  return text;
}

void parseBirths(TextReader& reader, InstructionParser& parser, MachineFunction& function) {
  std::vector<std::vector<const Instruction*>> instructions;
  for (const Block* block : function.blocks) {
    instructions.emplace_back();
    for (const Instruction& instruction : *block) instructions.back().push_back(&instruction);
  }
  while (reader.accept("born")) {
    reader.expect("%");
    Birth birth{ir::parseIndex(reader, maxRegisterNumber + 1)};
    reader.expect("block");
    uint32_t block = ir::parseIndex(reader, function.blocks.size());
    reader.expect("after");
    uint32_t count = ir::parseIndex(reader, instructions[block].size() + 1);
    if (reader.accept("in")) {
      birth.reg = reader.accept("%") ? Reg::virtualAt(ir::parseIndex(reader, function.registerCount()))
                                     : parser.parsePhysical();
    }
    reader.expectLineEnd();
    DebugValues& debug = *function.debug;
    (count == 0 ? debug.bornAtStart[function.blocks[block]] : debug.bornAfter[instructions[block][count - 1]])
        .push_back(birth);
  }
}

void parseFrame(TextReader& reader, MachineFunction& function) {
  function.debug->baseOffset = reader.integer(INT32_MIN, 0);
  while (reader.accept(",")) {
    reader.expect("slot");
    uint32_t slot = ir::parseIndex(reader, function.slots.size());
    reader.expect("at");
    function.debug->slotOffsets[slot] = reader.integer(INT32_MIN, INT32_MAX);
  }
  reader.expectLineEnd();
}

}  // namespace

std::string printDebugValues(const MachineFunction& function) {
  if (!function.debug) return "";
  const DebugValues& debug = *function.debug;
  std::string text = ir::printDebugRecords(debug, MachineSyntax(function));
  for (const Block* block : function.blocks) {
    size_t count = 0;
    text += printBirths(function, debug.bornAtStart, block, block, count);
    for (const Instruction& instruction : *block) {
      text += printBirths(function, debug.bornAfter, &instruction, block, ++count);
    }
  }
  if (function.form < Form::Framed) return text;
  text += fmt::format("  frame {}", debug.baseOffset);
  for (auto [slot, offset] : debug.slotOffsets) text += fmt::format(", slot {} at {}", slot, offset);
  return text + '\n';
}

void parseDebugValues(TextReader& reader, InstructionParser& instructions, MachineFunction& function) {
  if (reader.peek() != "debug") return;
  size_t start = reader.offset();
  function.debug = std::make_unique<DebugValues>();
  ir::parseDebugRecords(reader, *function.module.declarations, MachineSyntax(function), *function.debug);
  parseBirths(reader, instructions, function);
  if (reader.accept("frame")) parseFrame(reader, function);
  for (const Block* block : function.blocks) {
    for (const Instruction& instruction : *block) {
      uint32_t point = instruction.location.point;
      if (point >= function.debug->points.size()) {
        reader.failAt(start, fmt::format("there is no debug point {}", point));
      }
    }
  }
}

}  // namespace backend
