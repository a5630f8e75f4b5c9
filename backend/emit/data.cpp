#include "backend/emit/data.h"

#include <algorithm>
#include <cstring>

#include "backend/emit/assembly_writer.h"
#include "backend/mir/module.h"
#include "backend/mir/target.h"
#include "midend/ir/module.h"

namespace backend {
namespace {

constexpr size_t wordsPerLine = 8;
constexpr int64_t largeBytes = int64_t{1} << 28;
/// An array at least this big starts on such a boundary, so that vector accesses cross fewer cache lines.
constexpr int64_t arrayAlignment = 64;

bool looksLikeText(std::string_view bytes) {
  if (bytes.ends_with('\0')) bytes.remove_suffix(1);
  return std::ranges::all_of(bytes, [](char c) { return (c >= ' ' && c <= '~') || c == '\n' || c == '\t'; });
}

std::string_view sectionOf(const ir::Variable& variable, const Target& target) {
  if (variable.data.empty()) return variable.size >= largeBytes ? target.largeZeroSection : ".bss";
  if (!variable.isConstant) return ".data";
  bool hasAddresses = std::ranges::any_of(variable.data, &ir::DataChunk::target);
  return hasAddresses ? ".section .data.rel.ro, \"aw\"" : ".section .rodata";
}

void writeVariable(AssemblyWriter& out, const ir::Variable& variable, const Target& target) {
  int64_t alignment = std::max<int64_t>(variable.alignment, variable.size >= arrayAlignment ? arrayAlignment : 1);
  out << "\n\t" << sectionOf(variable, target) << "\n\t.balign " << alignment << '\n';
  writeSymbolHeading(out, variable);
  int64_t written = 0;
  auto padTo = [&](int64_t offset) {
    if (offset > written) out << "\t.zero " << offset - written << '\n';
  };
  for (const ir::DataChunk& chunk : variable.data) {
    padTo(chunk.offset);
    if (chunk.target != nullptr) {
      (out << "\t.quad ").symbol(chunk.target->name).addend(chunk.addend) << '\n';
    } else {
      writeBytes(out, chunk.bytes);
    }
    written = chunk.offset + chunk.size();
  }
  padTo(std::max<int64_t>(variable.size, 1));
  (out << "\t.size ").symbol(variable.name) << ", " << variable.size << '\n';
}

}  // namespace

void writeSymbolHeading(AssemblyWriter& out, const ir::Symbol& symbol) {
  if (!symbol.isInternal()) (out << "\t.globl ").symbol(symbol.name) << '\n';
  (out << "\t.type ").symbol(symbol.name) << (symbol.isFunction ? ", %function\n" : ", %object\n");
  out.symbol(symbol.name) << ":\n";
}

void writeBytes(AssemblyWriter& out, std::string_view bytes) {
  if (bytes.size() % sizeof(int32_t) != 0 || looksLikeText(bytes)) {
    out << "\t.ascii " << assemblyString(bytes) << '\n';
    return;
  }
  size_t count = bytes.size() / sizeof(int32_t);
  for (size_t index = 0; index < count; ++index) {
    int32_t word = 0;
    std::memcpy(&word, bytes.data() + index * sizeof word, sizeof word);
    out << (index % wordsPerLine == 0 ? "\t.long " : ", ") << word;
    if ((index + 1) % wordsPerLine == 0 || index + 1 == count) out << '\n';
  }
}

void writeVariables(AssemblyWriter& out, const MachineModule& module) {
  // The largest go last, where only their first bytes need be within reach of the code.
  std::vector<ir::Variable*> variables = module.declarations->variables();
  std::ranges::stable_sort(variables, {},
                           [](const ir::Variable* variable) { return std::max(variable->size, largeBytes); });
  for (const ir::Variable* variable : variables) {
    if (variable->hasDefinition) writeVariable(out, *variable, module.target);
  }
}

}  // namespace backend
