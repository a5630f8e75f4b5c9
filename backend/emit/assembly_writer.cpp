#include "backend/emit/assembly_writer.h"

#include <fmt/core.h>

#include <algorithm>

#include "backend/mir/module.h"
#include "midend/ir/symbol.h"

namespace backend {
namespace {

bool isDigit(char c) {
  return c >= '0' && c <= '9';
}

bool isPlain(char c) {
  return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '.';
}

/// Even inside quotes, the assembler gives some ASCII characters a meaning.
bool isSafeInQuotes(char c) {
  return isPlain(c) || c == '$' || static_cast<unsigned char>(c) > 127;
}

}  // namespace

std::string assemblyString(std::string_view bytes) {
  std::string text = "\"";
  for (char c : bytes) {
    if (c >= ' ' && c <= '~' && c != '"' && c != '\\') {
      text += c;
    } else {
      text += c == '\n' ? "\\n" : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    }
  }
  return text + '"';
}

AssemblyWriter& AssemblyWriter::symbol(std::string_view name) {
  if (!name.empty() && name != "." && !isDigit(name[0]) && std::ranges::all_of(name, isPlain)) return *this << name;
  *this << '"';
  for (char c : name) *this << (isSafeInQuotes(c) ? std::string(1, c) : fmt::format(".x{:02x}", c));
  return *this << '"';
}

AssemblyWriter& AssemblyWriter::addend(int64_t offset) {
  if (offset > 0) *this << '+';
  return offset == 0 ? *this : *this << offset;
}

AssemblyWriter& AssemblyWriter::section(std::string_view name, std::string_view flags) {
  if (name == ".text" || name == ".data" || name == ".bss") return *this << '\t' << name << '\n';
  *this << "\t.section " << (std::ranges::all_of(name, isPlain) ? std::string(name) : assemblyString(name));
  return name == ".rodata" ? *this << '\n' : *this << ", \"" << flags << "\"\n";
}

AssemblyWriter& AssemblyWriter::anchor(Anchor anchor) {
  if (anchor.kind == Anchor::Kind::Constant) return localLabel("const", anchor.id);
  return symbol(function_->module.symbol(anchor.id).name);
}

std::string AssemblyWriter::debugLabel(uint32_t number) const {
  AssemblyWriter name;
  name.enterFunction(*function_);
  return name.localLabel("debug", number).take();
}

AssemblyWriter& AssemblyWriter::localLabel(std::string_view kind, uint32_t number) {
  return symbol(fmt::format(".L{}{}_{}", kind, number, function_->name()));
}

}  // namespace backend
