#pragma once

#include <map>
#include <memory>
#include <optional>

#include "frontend/ast/ast.h"
#include "frontend/frontend.h"
#include "frontend/irgen/calling_convention.h"
#include "frontend/irgen/describer.h"
#include "midend/ir/module.h"

namespace frontend {

/// Translates a checked file. Makes the module's symbols and data, and has FunctionGenerator write each body.
class ModuleGenerator {
 public:
  ModuleGenerator(const TranslationUnit& unit, SourceMap& sourceMap, const Options& compileOptions,
                  const ir::Abi& targetAbi);

  std::unique_ptr<ir::Module> generate();

  SourceMap& map;
  const Options& options;
  const ir::Abi& abi;
  std::optional<Describer> describer;  ///< Only under -g.

  ir::Module& module() { return *module_; }
  bool isSysY() const { return options.dialect == Dialect::SysY; }

  /// The IR symbol of a function or of a variable with static storage, made when first asked for.
  ir::Symbol* symbolFor(const Symbol& symbol);
  ir::Function* libraryFunction(std::string_view name);
  ir::Variable* stringConstant(std::string_view text);
  /// A read-only variable of `size` bytes with the constants among these values.
  ir::Variable* constantImage(std::span<const InitialValue> values, uint64_t size, unsigned alignment);
  /// What --checked calls to report a fault. It takes a format and values, as printf does.
  ir::Function* faultReporter();

  /// Whether array arguments carry their bounds, as they do for a SysY program's own functions under --checked.
  bool passesBounds(const Symbol* callee) const { return options.checked && isSysY() && callee && !callee->isLibrary; }
  CallShape shapeOf(const Symbol* callee, const Type* function, std::span<const Type* const> arguments) const;

 private:
  void beginDescribing();
  bool isInternal(const Symbol& symbol) const;
  std::string chooseName(const Symbol& symbol) const;
  std::string ownedName(std::string_view what) const;
  ir::Function* declareFunction(const Symbol& symbol);
  ir::Variable* declareVariable(const Symbol& symbol);
  void fillData(ir::Variable& variable, std::span<const InitialValue> values, bool withAddresses);

  const TranslationUnit& unit_;
  std::unique_ptr<ir::Module> module_;
  std::vector<ir::Symbol*> symbols_;
  std::vector<ir::Value*> localValues_;  ///< By symbol id; kept here so that each function need not allocate it.
  std::map<std::string, ir::Variable*, std::less<>> strings_;
  const Symbol* currentFunction_ = nullptr;
};

}  // namespace frontend
