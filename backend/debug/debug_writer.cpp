#include "backend/debug/debug_writer.h"

#include <fmt/core.h>

#include <algorithm>

#include "backend/debug/types.h"
#include "backend/emit/assembly_writer.h"
#include "backend/mir/module.h"
#include "backend/mir/target.h"
#include "midend/ir/module.h"

namespace backend {
namespace {

using dwarf::At;
using dwarf::Entry;
using dwarf::Expression;
using dwarf::Op;
using dwarf::Tag;
using Kind = ir::DebugVariable::Kind;
using Source = Piece::Source;

constexpr uint64_t wordBytes = 8;

std::string abstractLabel(uint32_t scope) {
  return fmt::format(".Linlined.{}", scope);
}

std::string operandFor(const ir::Symbol& symbol, int64_t addend = 0) {
  AssemblyWriter text;
  return text.symbol(symbol.name).addend(addend).take();
}

Entry& addDeclaration(Entry& entry, std::string_view name, uint32_t type, support::Location location) {
  entry.string(At::Name, name).number(At::DeclFile, location.file + 1).number(At::DeclLine, location.line);
  return addType(entry, type);
}

/// With no location, a debugger looks the name up among the linker's symbols.
void addSymbolLocation(Entry& entry, const ir::Symbol& symbol, const Target& target) {
  if (!symbol.isThreadLocal) {
    entry.expression(At::Location, Expression().op(Op::Addr).address(operandFor(symbol)));
  } else if (!target.threadOffsetSuffix.empty()) {
    std::string offset = operandFor(symbol).append(target.threadOffsetSuffix);
    entry.expression(At::Location, Expression().op(Op::Const8u).address(offset).op(Op::FormTlsAddress));
  }
}

}  // namespace

DebugWriter::DebugWriter(AssemblyWriter& out, const ir::Module& module, const Target& target)
    : out_(out), module_(module), target_(target), info_(*module.debug), variablesOf_(info_.scopes.size()) {
  for (uint32_t index = 0; index < info_.variables.size(); ++index) {
    variablesOf_[info_.variables[index].scope].push_back(index);
  }
  auto fileName = [&](size_t file) {
    return file < module.files.size() && !module.files[file].empty() ? module.files[file] : "?";
  };
  for (size_t file = 0; file < std::max<size_t>(module.files.size(), 1); ++file) {
    out_ << "\t.file " << file + 1 << ' ' << dwarf::quoted(fileName(file)) << '\n';
  }
  unit_.open(Entry(Tag::CompileUnit)
                 .string(At::Producer, "sinter")
                 .number(At::Language, dwarf::languageC99)
                 .string(At::Name, fileName(0))
                 .string(At::CompDir, info_.folder)
                 .address(At::LowPc, "0")
                 .sectionOffset(At::Ranges, dwarf::Unit::codeRanges)
                 .sectionOffset(At::StmtList, dwarf::Unit::lineTable));
  describeTypes(unit_, info_);
  for (uint32_t variable : variablesOf_[0]) describeVariable(nullptr, {0, variable});
}

void DebugWriter::finish() {
  for (uint32_t scope : inlinedFunctions_) {
    unit_.label(abstractLabel(scope));
    unit_.add(functionEntry(scope).number(At::Inline, 1));
  }
  unit_.close();
  out_ << unit_.text();
}

Entry DebugWriter::functionEntry(uint32_t scope) const {
  const ir::DebugScope& function = info_.scopes[scope];
  Entry entry(Tag::Subprogram);
  return addDeclaration(entry, function.name, function.resultType, function.location).flag(At::Prototyped);
}

void DebugWriter::describe(const CodeMap& code) {
  Instance root = {0, code.function.debug->scope};
  Children children;
  for (const auto& [scope, stretches] : code.scopes) {
    if (scope != root) children[code.parentOf(scope)].push_back(scope);
  }
  unit_.addCode(code.marks.front(), code.marks.back());
  Entry entry = functionEntry(root.index);
  if (!code.function.module.symbol(code.function.symbol).isInternal()) entry.flag(At::External);
  entry.address(At::LowPc, code.marks.front()).length(At::HighPc, code.marks.back() + '-' + code.marks.front());
  unit_.open(entry.expression(At::FrameBase, Expression().op(Op::CallFrameCfa)));
  describeContents(code, children, root);
}

void DebugWriter::describeScope(const CodeMap& code, const Children& children, Instance scope) {
  bool isCall = info_.scopes[scope.index].parent == 0;
  Entry entry(isCall ? Tag::InlinedSubroutine : Tag::LexicalBlock);
  if (isCall) {
    support::Location call = code.function.debug->inlinings[scope.inlining].location;
    entry.reference(At::AbstractOrigin, abstractLabel(scope.index));
    entry.number(At::CallFile, call.file + 1).number(At::CallLine, call.line);
    inlinedFunctions_.insert(scope.index);
  }
  entry.sectionOffset(At::Ranges, unit_.beginRanges());
  for (const CodeMap::Stretch& stretch : code.scopes.at(scope)) {
    unit_.addRange(code.marks[stretch.start], code.marks[stretch.end]);
  }
  unit_.endRanges();
  unit_.open(entry);
  describeContents(code, children, scope);
}

void DebugWriter::describeContents(const CodeMap& code, const Children& children, Instance scope) {
  for (uint32_t variable : variablesOf_[scope.index]) describeVariable(&code, {scope.inlining, variable});
  if (auto found = children.find(scope); found != children.end()) {
    for (Instance child : found->second) describeScope(code, children, child);
  }
  unit_.close();
}

/// A variable that gets no location is shown as optimised out.
void DebugWriter::describeVariable(const CodeMap* code, Instance instance) {
  const ir::DebugVariable& variable = info_.variables[instance.index];
  Entry entry(variable.kind == Kind::Parameter ? Tag::FormalParameter : Tag::Variable);
  addDeclaration(entry, variable.name, variable.type, variable.location);
  if (variable.kind == Kind::Constant) {
    entry.block(At::ConstValue,
                Expression().littleEndian(variable.bits, std::min(info_.sizeOf(variable.type), wordBytes)));
  } else if (variable.kind == Kind::Static) {
    const ir::Symbol* symbol = module_.find(variable.symbol);
    if (symbol != nullptr && info_.hasTruthfulHome(variable)) {
      if (!symbol->isInternal()) entry.flag(At::External);
      addSymbolLocation(entry, *symbol, target_);
    } else {
      entry.expression(At::Location, {});  // With none at all, a debugger would use the symbol of that name.
    }
  } else if (code != nullptr) {
    addLocations(entry, *code, instance);
  }
  unit_.add(entry);
}

void DebugWriter::addLocations(Entry& entry, const CodeMap& code, Instance variable) {
  auto home = code.homes.find(variable);
  Expression atHome = home == code.homes.end() ? Expression() : expressionFor({home->second});
  auto stretches = code.variables.find(variable);
  if (stretches == code.variables.end()) {
    if (atHome.size() > 0) entry.expression(At::Location, atHome);
    return;
  }
  auto add = [&](size_t start, size_t end, const Expression& where) {
    if (start < end && where.size() > 0) unit_.addLocation(code.marks[start], code.marks[end], where);
  };
  entry.sectionOffset(At::Location, unit_.beginLocations());
  size_t covered = 0;
  for (const CodeMap::Stretch& stretch : stretches->second) {
    add(covered, stretch.start, atHome);
    add(stretch.start, stretch.end, expressionFor(stretch.pieces));
    covered = stretch.end;
  }
  add(covered, code.marks.size() - 1, atHome);
  unit_.endLocations();
}

Expression DebugWriter::expressionFor(const std::vector<Piece>& pieces) const {
  uint64_t size = info_.sizeOf(info_.variables[pieces.front().variable.index].type);
  Expression expression;
  if (pieces.front().offset == 0 && pieces.front().bytes == size) {
    addPiece(expression, pieces.front());
    return expression;
  }
  uint64_t covered = 0;
  for (const Piece& piece : pieces) {
    if (piece.offset < covered || piece.offset + piece.bytes > size) continue;
    if (piece.offset > covered) expression.op(Op::Piece).unsignedNumber(piece.offset - covered);
    addPiece(expression, piece);
    expression.op(Op::Piece).unsignedNumber(piece.bytes);
    covered = piece.offset + piece.bytes;
  }
  if (covered < size) expression.op(Op::Piece).unsignedNumber(size - covered);
  return expression;
}

void DebugWriter::addPiece(Expression& expression, const Piece& piece) const {
  bool isAsItLies = piece.addend == 0 && !piece.isIndirect;
  switch (piece.source) {
    case Source::Unavailable: return;
    case Source::Constant:
      expression.op(Op::ImplicitValue).unsignedNumber(piece.bytes).littleEndian(piece.addend, piece.bytes);
      return;
    case Source::Register:
      expression.op(isAsItLies ? Op::Regx : Op::Bregx).unsignedNumber(piece.number);
      if (isAsItLies) return;
      expression.signedNumber(piece.addend);
      break;
    case Source::Spilled:
      expression.op(Op::Fbreg).signedNumber(piece.number);
      if (isAsItLies) return;
      expression.op(Op::Deref).op(Op::Consts).signedNumber(piece.addend).op(Op::Plus);
      break;
    case Source::FrameAddress:
      if (piece.roundedTo != 0) {
        expression.op(Op::Fbreg).signedNumber(piece.number + piece.roundedTo - 1);
        expression.op(Op::Consts).signedNumber(-int64_t{piece.roundedTo}).op(Op::And);
        expression.op(Op::Consts).signedNumber(piece.addend).op(Op::Plus);
        break;
      }
      expression.op(Op::Fbreg).signedNumber(static_cast<int64_t>(static_cast<uint64_t>(piece.number) + piece.addend));
      break;
    case Source::Symbol:
      expression.op(Op::Addr).address(operandFor(*module_.variables()[piece.number], piece.addend));
      break;
  }
  if (!piece.isIndirect) expression.op(Op::StackValue);
}

}  // namespace backend
