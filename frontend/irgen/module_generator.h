#pragma once

#include <map>
#include <memory>
#include <optional>

#include "frontend/ast/unit.h"
#include "frontend/irgen/calling_convention.h"
#include "frontend/irgen/describer.h"
#include "midend/ir/module.h"

namespace frontend {

/// Translates a checked file. Makes the module's symbols and data, and has FunctionGenerator write each body.
class ModuleGenerator {
 public:
  ModuleGenerator(TranslationUnit& unit, SourceMap& sourceMap, const Options& compileOptions, const ir::Abi& targetAbi);

  std::unique_ptr<ir::Module> generate();

  SourceMap& map;
  const Options& options;
  const Features& features;
  const ir::Abi& abi;
  CallingConvention convention;
  std::optional<Describer> describer;  ///< Only under -g.

  ir::Module& module() { return *module_; }
  TypeTable& types() const { return unit_.types; }

  // symbols.cpp

  /// The IR symbol of a function or of a variable with static storage, made when first asked for.
  ir::Symbol* symbolFor(const Symbol& symbol);
  /// The same for a call, which may use an inline definition instead.
  ir::Symbol* calleeFor(const Symbol& function);
  ir::Function* libraryFunction(std::string_view name);
  /// A function that only generated code calls.
  ir::Symbol* runtimeFunction(std::string_view name, const ir::Signature& signature, const ir::Effects& effects);
  /// What --checked calls to report a fault. It takes a format and values, as printf does.
  ir::Symbol* faultReporter();

  // data.cpp

  ir::Variable* stringConstant(std::string_view text, uint64_t elementBytes = 1);
  /// A read-only variable of `size` bytes with the constants among these values.
  ir::Variable* constantImage(std::span<const InitialValue> values, uint64_t size, unsigned alignment);

  /// Room for a temporary, or null if the file's globals leave none.
  ir::Variable* staticTemporary(int64_t size);

  /// Whether array arguments carry their bounds, as they do for a SysY program's own functions under --checked.
  bool passesBounds(const Symbol* callee) const {
    return options.checked && !features.pointers && callee && !callee->isLibrary;
  }
  CallShape shapeOf(const Symbol* callee, const Type* function, std::span<const Type* const> arguments);
  CallShape shapeOfDefinition(const Symbol& function);

 private:
  void beginDescribing();
  bool isEmittedUnasked(const Symbol& symbol) const;

  // symbols.cpp
  bool isInternal(const Symbol& symbol) const;
  std::string ownedName(std::string_view what) const;
  std::string internalName(const Symbol& symbol) const;
  ir::Symbol* findExternal(std::string_view name, bool mayBeInternal);
  ir::Symbol* makeSymbol(const Symbol& symbol);
  ir::Function* defineFunction(const Symbol& symbol, const std::string& name);
  ir::Function* declareFunction(const Symbol& symbol, const std::string& name);
  ir::Variable* declareVariable(const Symbol& symbol, const std::string& name);
  void setLinkage(ir::Symbol& made, const Symbol& symbol) const;

  // data.cpp
  void fillData(ir::Variable& variable, std::span<const InitialValue> values, bool withAddresses);

  TranslationUnit& unit_;
  std::unique_ptr<ir::Module> module_;
  std::vector<ir::Symbol*> symbols_;
  std::map<uint32_t, ir::Function*> inlineDefinitions_;          ///< By symbol id.
  std::map<std::string_view, const Symbol*> definitionsByName_;  ///< The external ones, by their names in assembly.
  std::vector<std::pair<const Symbol*, ir::Function*>> bodies_;  ///< To write, in order.
  std::vector<ir::Value*> localValues_;  ///< By symbol id; kept here so that each function need not allocate it.
  std::map<std::string, ir::Variable*, std::less<>> strings_;
  const Symbol* currentFunction_ = nullptr;
  uint64_t staticBytes_ = unit_.staticBytes;
};

}  // namespace frontend
