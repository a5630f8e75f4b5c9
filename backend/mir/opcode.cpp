#include "backend/mir/opcode.h"

#include "support/errors.h"

namespace backend {
namespace {

constexpr OpcodeRow sharedRows[] = {
    {op::Phi, "phi", "=gvt", "", Variadic | KeepsUpper, 0},
    {op::Copy, "copy", "=gvt gvt", "", Cheap | KeepsUpper},
    {op::Widen, "widen", "=g8 g4", "", Cheap},
    {op::Undef, "undef", "=gvt", "", Cheap | KeepsUpper, 0},
    {op::Perm, "perm", "=v v i", "", 0, 3},
    {op::AnyOrder, "any-order", "=v v", "", Cheap},
    {op::Barrier, "barrier", "", "", SideEffect, 0},
    {op::Assembly, "assembly", "i", "", SideEffect | WritesFlags},
    {op::Unreachable, "unreachable", "", "", Terminator},
};

void decodeLetter(OperandSpec& spec, char letter, bool optionalTies) {
  switch (letter) {
    case '=': spec.isDef = true; break;
    case '&': spec.isEarly = true; break;
    case '^': spec.isTied = true; break;
    case '~': spec.isTied = optionalTies; break;
    case 't': spec.isTuple = true; break;
    case 'g': spec.takesGeneral = true; break;
    case 'v': spec.takesVector = true; break;
    case 'i': spec.takesImmediate = true; break;
    case 'm': spec.takesMemory = true; break;
    case 'b': spec.takesBlock = true; break;
    case 's': spec.takesSymbol = true; break;
    case 'l': spec.width = OperandSpec::Width::Lane; break;
    default:  // A digit of the width.
      spec.width = OperandSpec::Width::Fixed;
      spec.fixedBytes = spec.fixedBytes * 10 + (letter - '0');
  }
}

OpcodeInfo decode(const OpcodeRow& row, bool optionalTies) {
  OpcodeInfo info{row};
  info.specCount = row.operands.empty() ? 0 : 1;
  for (char letter : row.operands) {
    if (letter == ' ') {
      ++info.specCount;
      continue;
    }
    OperandSpec& spec = info.specs.at(info.specCount - 1);
    decodeLetter(spec, letter, optionalTies);
    if (spec.isTied) info.tiedOperand = static_cast<int8_t>(info.specCount - 1);
  }
  return info;
}

}  // namespace

unsigned OperandSpec::bytesFor(Shape shape) const {
  switch (width) {
    case Width::Shape: return shape.bytes;
    case Width::Lane: return shape.elementBytes();
    default: return fixedBytes;
  }
}

OpcodeTable::OpcodeTable() {
  add(sharedRows);
}

void OpcodeTable::add(std::span<const OpcodeRow> rows, bool optionalTies) {
  for (const OpcodeRow& row : rows) {
    if (row.opcode >= infos_.size()) infos_.resize(row.opcode + 1);
    infos_[row.opcode] = decode(row, optionalTies);
  }
  for (const OpcodeRow& row : rows) {
    if (row.flagSettingForm != op::None) infos_.at(row.flagSettingForm).plainForm = row.opcode;
  }
}

const OpcodeInfo& OpcodeTable::operator[](Opcode opcode) const {
  support::require(has(opcode), "the target lacks this opcode");
  return infos_[opcode];
}

const OpcodeInfo* OpcodeTable::find(std::string_view name) const {
  for (const OpcodeInfo& info : infos_) {
    if (info.name == name && !name.empty()) return &info;
  }
  return nullptr;
}

}  // namespace backend
