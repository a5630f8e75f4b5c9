#include "frontend/irgen/module_generator.h"

#include "frontend/irgen/function_generator.h"

namespace frontend {

ModuleGenerator::ModuleGenerator(TranslationUnit& unit, SourceMap& sourceMap, const Options& compileOptions,
                                 const ir::Abi& targetAbi)
    : map(sourceMap),
      options(compileOptions),
      features(unit.features),
      abi(targetAbi),
      convention(targetAbi),
      unit_(unit),
      module_(std::make_unique<ir::Module>()),
      symbols_(unit.symbols.size()),
      localValues_(unit.symbols.size()) {}

std::unique_ptr<ir::Module> ModuleGenerator::generate() {
  module_->sysy = features.sysyLibrary;
  module_->files.assign(map.files().begin(), map.files().end());
  if (options.debugInfo) beginDescribing();
  for (const Declaration* declaration : unit_.declarations) {
    if (declaration->isAssembly) module_->assembly.emplace_back(declaration->text);
  }
  std::vector<const Symbol*> definitions;
  for (const Symbol* symbol : unit_.symbols) {
    if (symbol->linkage == Linkage::External && (symbol->aliasOf || (symbol->isDefined && !symbol->isInlineOnly))) {
      definitionsByName_.emplace(symbol->linkName(), symbol);
    }
    if (isEmittedUnasked(*symbol)) definitions.push_back(symbol);
  }
  for (const Symbol* symbol : definitions) symbolFor(*symbol);
  // The list grows as inline functions turn out to be used.
  for (size_t next = 0; next < bodies_.size(); ++next) {  // NOLINT(modernize-loop-convert)
    auto [source, function] = bodies_[next];
    currentFunction_ = source;
    FunctionGenerator(*this, *source, *function, localValues_).generate();
  }
  if (describer) describer->finish(symbols_);
  return std::move(module_);
}

/// Headers are full of inline functions, which may name things that exist nowhere unless they are called.
bool ModuleGenerator::isEmittedUnasked(const Symbol& symbol) const {
  if (symbol.aliasOf) return true;
  if (symbol.linkage == Linkage::None || !symbol.isDefined || symbol.kind == Symbol::Kind::Constant ||
      symbol.isInlineOnly) {
    return false;
  }
  const Attributes& given = symbol.attributes;
  bool isReachedUnseen = given.has(Trait::Used) || given.constructorPriority || given.destructorPriority;
  return isReachedUnseen || !symbol.hasInlineHint || !isInternal(symbol);
}

void ModuleGenerator::beginDescribing() {
  module_->debug = std::make_unique<ir::DebugInfo>();
  describer.emplace(*module_->debug, map);
  for (const Declaration* declaration : unit_.declarations) {
    bool isTheProgramsOwn = !map.isInSystemHeader(declaration->specifiers.position);
    if (isTheProgramsOwn) describer->describeTag(declaration->specifiers);
    for (const Declarator& declarator : declaration->declarators) {
      if (isTheProgramsOwn || declarator.symbol->isUsed) describer->describeNamed(*declarator.symbol);
    }
  }
}

CallShape ModuleGenerator::shapeOf(const Symbol* callee, const Type* function, std::span<const Type* const> arguments) {
  // Without a prototype, a function from another file may be variadic, and x86-64 must then tell it more.
  bool mayBeVariadic = !function->hasPrototype && !arguments.empty() && !(callee && callee->isDefined);
  size_t namedCount = function->isVariadic ? function->parameters.size() : arguments.size();
  CallShape shape = convention.shape(function->element, arguments, function->isVariadic || mayBeVariadic, namedCount);
  if (!passesBounds(callee)) return shape;
  for (const Type* argument : arguments) {
    if (!argument->isPointer()) continue;
    for (ir::Type part : ArrayBounds::partTypes) shape.signature.parameters.push_back({part});
  }
  return shape;
}

CallShape ModuleGenerator::shapeOfDefinition(const Symbol& function) {
  std::vector<const Type*> types;
  for (const Symbol* parameter : function.parameters) types.push_back(parameter->passedType);
  return shapeOf(&function, function.type, types);
}

}  // namespace frontend
