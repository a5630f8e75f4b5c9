#include "backend/emit/symbols.h"

#include <fmt/core.h>

#include "backend/emit/assembly_writer.h"
#include "backend/mir/module.h"
#include "backend/select/prepare.h"
#include "midend/ir/module.h"

namespace backend {
namespace {

void writeVisibility(AssemblyWriter& out, const ir::Symbol& symbol) {
  if (symbol.isInternal() || symbol.visibility == ir::Visibility::Default) return;
  (out << (symbol.visibility == ir::Visibility::Hidden ? "\t.hidden " : "\t.protected ")).symbol(symbol.name) << '\n';
}

void writeAlias(AssemblyWriter& out, const ir::Symbol& alias) {
  writeSymbolAttributes(out, alias);
  ((out << "\t.set ").symbol(alias.name) << ", ").symbol(alias.aliasOf->name) << '\n';
}

void addToList(AssemblyWriter& out, std::string_view list, const ir::Function& function, uint16_t priority) {
  out << "\t.section " << list;
  if (priority != ir::Function::defaultPriority) out << fmt::format(".{:05}", priority);
  (out << ", \"aw\"\n\t.balign 8\n\t.quad ").symbol(function.name) << '\n';
}

/// By SymbolId: whether the code or the data names it, and the module does not define it.
std::vector<bool> findImports(const MachineModule& module) {
  const ir::Module& declarations = *module.declarations;
  std::vector<bool> isImported(declarations.variables().size() + declarations.functions().size());
  auto note = [&](SymbolId id) { isImported[id] = !module.symbol(id).isDefined() && !module.symbol(id).aliasOf; };
  for (const ir::Variable* variable : declarations.variables()) {
    for (const ir::DataChunk& chunk : variable->data) {
      if (chunk.target != nullptr) note(module.idOf(*chunk.target));
    }
  }
  for (const auto& function : module.functions) {
    for (const Block* block : function->blocks) {
      for (const Instruction& instruction : *block) {
        Anchor anchor = instruction.anchor();
        if (anchor.kind == Anchor::Kind::Symbol || anchor.kind == Anchor::Kind::GotEntry) note(anchor.id);
        for (const Operand& operand : instruction.operands) {
          if (operand.kind == Operand::Kind::Symbol) note(operand.value);
        }
      }
    }
  }
  for (const auto& function : module.functions) isImported[function->symbol] = false;
  return isImported;
}

}  // namespace

void writeSymbolAttributes(AssemblyWriter& out, const ir::Symbol& symbol) {
  if (!symbol.isInternal()) {
    (out << (symbol.linkage == ir::Linkage::Weak ? "\t.weak " : "\t.globl ")).symbol(symbol.name) << '\n';
  }
  writeVisibility(out, symbol);
  std::string_view dataType = symbol.isThreadLocal ? "tls_object" : "object";
  (out << "\t.type ").symbol(symbol.name) << ", %" << (symbol.isFunction ? "function" : dataType) << '\n';
}

void writeSymbolLinks(AssemblyWriter& out, const MachineModule& module) {
  std::vector<bool> isImported = findImports(module);
  for (SymbolId id = 0; id < isImported.size(); ++id) {
    const ir::Symbol& symbol = module.symbol(id);
    if (symbol.aliasOf != nullptr) writeAlias(out, symbol);
    if (!isImported[id]) continue;
    if (symbol.linkage == ir::Linkage::Weak) (out << "\t.weak ").symbol(symbol.name) << '\n';
    writeVisibility(out, symbol);
  }
  for (const auto& code : module.functions) {
    const auto& function = static_cast<const ir::Function&>(module.symbol(code->symbol));
    if (function.name == initialiserName) addToList(out, ".init_array", function, 0);
    if (function.constructorPriority) addToList(out, ".init_array", function, *function.constructorPriority);
    if (function.destructorPriority) addToList(out, ".fini_array", function, *function.destructorPriority);
  }
}

}  // namespace backend
