#include "backend/emit/module.h"

#include <optional>

#include "backend/debug/debug_writer.h"
#include "backend/emit/assembly_writer.h"
#include "backend/emit/code.h"
#include "backend/emit/data.h"
#include "backend/mir/module.h"
#include "backend/select/prepare.h"
#include "midend/ir/module.h"

namespace backend {

std::string writeAssembly(const MachineModule& module) {
  AssemblyWriter out;
  std::optional<DebugWriter> debug;
  if (module.declarations->debug) debug.emplace(out, *module.declarations);
  for (const auto& function : module.functions) {
    writeFunction(out, *function, debug ? &*debug : nullptr);
    if (function->name() != initialiserName) continue;
    out << "\t.section .init_array.00000, \"aw\"\n\t.balign 8\n\t.quad " << initialiserName << '\n';
  }
  writeVariables(out, module);
  if (debug) debug->finish();
  out << "\n\t.section .note.GNU-stack, \"\", %progbits\n";
  return out.take();
}

}  // namespace backend
