#pragma once

#include <set>

#include "backend/debug/code_map.h"
#include "backend/debug/dwarf.h"

namespace ir {
class Module;
}

namespace backend {

/// Writes a module's DWARF: its types, variables and functions, with their scopes and inlined calls.
class DebugWriter {
 public:
  /// Call before any code is written.
  DebugWriter(AssemblyWriter& out, const ir::Module& module, const Target& target);

  void describe(const CodeMap& code);
  /// Call after all code is written.
  void finish();

 private:
  using Children = std::map<Instance, std::vector<Instance>>;

  dwarf::Entry functionEntry(uint32_t scope) const;
  void describeScope(const CodeMap& code, const Children& children, Instance scope);
  void describeContents(const CodeMap& code, const Children& children, Instance scope);
  void describeVariable(const CodeMap* code, Instance variable);
  void addLocations(dwarf::Entry& entry, const CodeMap& code, Instance variable);
  dwarf::Expression expressionFor(const std::vector<Piece>& pieces) const;
  void addPiece(dwarf::Expression& expression, const Piece& piece) const;

  AssemblyWriter& out_;
  const ir::Module& module_;
  const Target& target_;
  const ir::DebugInfo& info_;
  dwarf::Unit unit_;
  std::vector<std::vector<uint32_t>> variablesOf_;  ///< By scope.
  std::set<uint32_t> inlinedFunctions_;
};

}  // namespace backend
