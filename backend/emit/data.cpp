#include "backend/emit/data.h"

#include <algorithm>
#include <cstring>
#include <set>

#include "backend/emit/assembly_writer.h"
#include "backend/emit/symbols.h"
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

bool isReadOnly(const ir::Variable& variable) {
  return variable.isConstant && !variable.isThreadLocal && std::ranges::none_of(variable.data, &ir::DataChunk::target);
}

std::string usualSection(const ir::Variable& variable) {
  if (variable.isThreadLocal) return variable.data.empty() ? ".tbss" : ".tdata";
  if (variable.data.empty()) return ".bss";
  if (!variable.isConstant) return ".data";
  return isReadOnly(variable) ? ".rodata" : ".data.rel.ro";
}

/// `writable` lists the named sections that hold some variable which is written, by the program or by the loader.
void enterSection(AssemblyWriter& out, const ir::Variable& variable, const Target& target,
                  const std::set<std::string>& writable) {
  std::string_view writableFlags = variable.isThreadLocal ? "awT" : "aw";
  if (!variable.section.empty()) {
    out.section(variable.section, writable.contains(variable.section) ? writableFlags : "a");
    return;
  }
  std::string name = usualSection(variable);
  if (name == ".bss" && variable.size >= largeBytes) {
    out << '\t' << target.largeZeroSection << '\n';
    return;
  }
  out.section(variable.options->hasDataSections ? name + '.' + variable.name : name,
              name == ".rodata" ? "a" : writableFlags);
}

/// Programs walk a named section as an array, so a variable there takes no more room than it asks for.
void writeVariable(AssemblyWriter& out, const ir::Variable& variable) {
  bool isExact = !variable.section.empty();
  int64_t alignment =
      std::max<int64_t>(variable.alignment, variable.size >= arrayAlignment && !isExact ? arrayAlignment : 1);
  out << "\t.balign " << alignment << '\n';
  writeSymbolAttributes(out, variable);
  out.symbol(variable.name) << ":\n";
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
  padTo(std::max<int64_t>(variable.size, isExact ? 0 : 1));
  (out << "\t.size ").symbol(variable.name) << ", " << variable.size << '\n';
}

void writeCommon(AssemblyWriter& out, const ir::Variable& variable) {
  writeSymbolAttributes(out, variable);
  (out << "\t.comm ").symbol(variable.name)
      << ", " << std::max<int64_t>(variable.size, 1) << ", " << variable.alignment << '\n';
}

}  // namespace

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
  std::set<std::string> writable;
  for (const ir::Variable* variable : variables) {
    if (variable->hasDefinition && !isReadOnly(*variable)) writable.insert(variable->section);
  }
  for (const ir::Variable* variable : variables) {
    if (!variable->hasDefinition || variable->aliasOf != nullptr) continue;
    out << '\n';
    if (variable->linkage == ir::Linkage::Common && !variable->isThreadLocal && variable->section.empty()) {
      writeCommon(out, *variable);
    } else {
      enterSection(out, *variable, module.target, writable);
      writeVariable(out, *variable);
    }
  }
}

}  // namespace backend
