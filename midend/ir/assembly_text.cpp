// Prints and parses the record of inline assembly, for both IRs.
#include <fmt/core.h>

#include "midend/ir/assembly.h"
#include "midend/ir/text.h"
#include "midend/ir/text_syntax.h"

namespace ir {
namespace {

using support::quoteName;
using support::TextReader;
using Kind = AssemblyOperand::Kind;

constexpr std::array<std::string_view, 4> kindNames = {"register", "tied", "memory", "immediate"};

std::string printOperand(const AssemblyOperand& operand) {
  std::string text = operand.isOutput ? "out" : "in";
  if (operand.isEarlyClobber) text += " early";
  text += printChoice(kindNames, operand.kind);
  if (operand.kind == Kind::Register) text += ' ' + quoteName(operand.name);
  if (operand.kind == Kind::Tied) text += fmt::format(" {}", operand.tiedTo);
  if (operand.addend != 0) text += fmt::format(" + {}", operand.addend);
  if (operand.isResult()) text += ' ' + toString(operand.type);
  return text;
}

AssemblyOperand parseOperand(TextReader& reader, const std::vector<AssemblyOperand>& earlier) {
  AssemblyOperand operand;
  size_t start = reader.offset();
  operand.isOutput = reader.accept("out");
  if (!operand.isOutput && !reader.accept("in")) reader.failExpecting("'in' or 'out'");
  operand.isEarlyClobber = operand.isOutput && reader.accept("early");
  if (!acceptChoice(reader, kindNames, operand.kind)) reader.failExpecting("a kind of operand");
  if (operand.isOutput && (operand.kind == Kind::Tied || operand.kind == Kind::Immediate)) {
    reader.failAt(start, "an output is in a register or in memory");
  }
  if (operand.kind == Kind::Register) operand.name = reader.name();
  if (operand.kind == Kind::Tied) {
    operand.tiedTo = static_cast<unsigned>(reader.integer(0, INT32_MAX));
    if (operand.tiedTo >= earlier.size() || !earlier[operand.tiedTo].isResult()) {
      reader.failAt(start, "an input is tied to an earlier output in a register");
    }
  }
  if (operand.kind == Kind::Immediate && reader.accept("+")) operand.addend = reader.integer();
  if (operand.isResult()) operand.type = parseType(reader);
  return operand;
}

}  // namespace

std::string printAssembly(const InlineAssembly& record) {
  std::string operands;
  for (const AssemblyOperand& operand : record.operands) addItem(operands, printOperand(operand));
  std::string clobbers;
  for (const std::string& name : record.clobbers) addItem(clobbers, quoteName(name));
  return fmt::format("{}{} ({}){}{}", record.isVolatile ? "volatile " : "", support::quoteString(record.text), operands,
                     clobbers.empty() ? "" : " clobbers(" + clobbers + ')', record.clobbersMemory ? " memory" : "");
}

InlineAssembly parseAssembly(TextReader& reader) {
  InlineAssembly record;
  record.isVolatile = reader.accept("volatile");
  record.text = reader.string();
  parseList(reader, [&] { record.operands.push_back(parseOperand(reader, record.operands)); });
  if (reader.accept("clobbers")) parseList(reader, [&] { record.clobbers.push_back(reader.name()); });
  record.clobbersMemory = reader.accept("memory");
  return record;
}

}  // namespace ir
