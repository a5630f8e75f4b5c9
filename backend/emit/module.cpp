#include "backend/emit/module.h"

#include <optional>

#include "backend/debug/debug_writer.h"
#include "backend/emit/assembly_writer.h"
#include "backend/emit/code.h"
#include "backend/emit/data.h"
#include "backend/emit/symbols.h"
#include "backend/mir/module.h"
#include "midend/ir/module.h"

namespace backend {

std::string writeAssembly(const MachineModule& module) {
  AssemblyWriter out;
  std::optional<DebugWriter> debug;
  if (module.declarations->debug) debug.emplace(out, *module.declarations, module.target);
  if (!module.declarations->assembly.empty()) out << "\t.text\n";
  for (const std::string& lines : module.declarations->assembly) out << lines << '\n';
  for (const auto& function : module.functions) writeFunction(out, *function, debug ? &*debug : nullptr);
  writeVariables(out, module);
  writeSymbolLinks(out, module);
  if (debug) debug->finish();
  out << "\n\t.section .note.GNU-stack, \"\", %progbits\n";
  return out.take();
}

}  // namespace backend
