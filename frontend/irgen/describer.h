#pragma once

#include <unordered_map>
#include <unordered_set>

#include "frontend/ast/ast.h"
#include "midend/ir/debug_info.h"

namespace ir {
class Function;
struct Symbol;
}  // namespace ir

namespace frontend {

/// -g: describes types, scopes and variables as the IR generator meets them.
class Describer {
 public:
  Describer(ir::DebugInfo& info, const SourceMap& map) : info_(info), map_(map) {}

  /// The debug point for code in the current scope; 0 outside functions.
  uint32_t point() const { return point_; }

  /// Until leavePrologue(), the parameters are where they arrived and not yet in their homes.
  void enterFunction(const Symbol& symbol, ir::Function& function);
  void leavePrologue();
  void leaveFunction();
  void enterBlock();
  void leaveBlock();

  void describeLocal(const Symbol& variable, ir::Value* home);
  /// `arrived` is null if the value does not arrive as one IR value of its own type.
  void describeParameter(const Symbol& parameter, ir::Value* home, ir::Value* arrived);
  /// A variable with static storage, a constant or a typedef.
  void describeNamed(const Symbol& symbol);

  /// An enum that these specifiers define, whose names a debugger should know even if no variable has the type.
  void describeTag(const Specifiers& specifiers);

  /// The address of this slot or symbol is taken.
  void noteShared(const ir::Value* object);
  void noteShared(const ir::Symbol* symbol) { sharedSymbols_.insert(symbol); }
  /// `symbols` is by the id of the source's symbol.
  void finish(std::span<ir::Symbol* const> symbols);

 private:
  uint32_t typeOf(const Type* type);
  ir::DebugType describe(const Type* type);
  ir::DebugType describeEnum(const Type* type);
  void describeMembers();
  uint32_t addVariable(ir::DebugVariable::Kind kind, const Symbol& symbol);
  void moveTo(uint32_t scope);

  ir::DebugInfo& info_;
  const SourceMap& map_;
  std::unordered_map<const Type*, uint32_t> types_;
  std::vector<const Type*> unfinishedRecords_;
  std::unordered_map<const ir::Value*, uint32_t> variableAt_;
  std::unordered_map<uint32_t, uint32_t> statics_;  ///< The variable for each symbol id.
  std::unordered_set<const ir::Symbol*> sharedSymbols_;
  ir::DebugRecords* records_ = nullptr;
  uint32_t scope_ = 0;
  uint32_t point_ = 0;
};

}  // namespace frontend
