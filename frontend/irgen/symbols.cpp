// The IR's functions and variables: their names, linkage and attributes.

#include <fmt/core.h>

#include <algorithm>

#include "frontend/irgen/library_calls.h"
#include "frontend/irgen/module_generator.h"

namespace frontend {
namespace {

constexpr std::string_view faultReporterName = "__sinter_fault";

/// Arrays are aligned for vector code, large ones to a cache line. Not so in a named section, which a program may read
/// as one array.
unsigned preferredAlignment(const Symbol& variable) {
  const Type* type = variable.type;
  bool isFree = variable.isDefined && variable.attributes.section.empty() && !variable.isThreadLocal;
  if (!isFree || !type->isArray() || type->size() < 16) return type->alignment();
  return std::max(type->alignment(), type->size() < 256 ? 16U : 64U);
}

ir::Visibility irVisibility(Visibility visibility) {
  if (visibility == Visibility::Hidden) return ir::Visibility::Hidden;
  return visibility == Visibility::Protected ? ir::Visibility::Protected : ir::Visibility::Default;
}

bool isDefinedHere(const Symbol& symbol) {
  return symbol.aliasOf || (symbol.isDefined && !symbol.isInlineOnly);
}

}  // namespace

bool ModuleGenerator::isInternal(const Symbol& symbol) const {
  if (!isDefinedHere(symbol)) return false;
  if (symbol.linkage != Linkage::External) return true;
  return symbol.name->text != "main" && (features.wholeProgram || options.wholeProgram) && !symbol.has(Trait::Used);
}

/// Named after the function that it is in, so that editing one function renames nothing in the others.
std::string ModuleGenerator::ownedName(std::string_view what) const {
  return module_->freeName(fmt::format("{}.{}", currentFunction_ ? currentFunction_->name->text : "static", what));
}

/// An internal symbol gives way to those that generated code may call.
std::string ModuleGenerator::internalName(const Symbol& symbol) const {
  if (!symbol.name) return ownedName("literal");
  if (symbol.linkage == Linkage::None && symbol.assemblerName.empty()) return ownedName(symbol.name->text);
  std::string_view name = symbol.linkName();
  bool isTaken = name == "memset" || name == "memcpy" || name == faultReporterName ||
                 (features.sysyLibrary && isInSysYLibrary(name));
  return module_->freeName(isTaken ? fmt::format("{}.own", name) : std::string(name));
}

/// What an external name already stands for, if anything. A static symbol of that name is renamed, unless
/// `mayBeInternal`.
ir::Symbol* ModuleGenerator::findExternal(std::string_view name, bool mayBeInternal) {
  ir::Symbol* found = module_->find(name);
  if (!found || !found->isInternal() || mayBeInternal) return found;
  module_->rename(found, module_->freeName(fmt::format("{}.own", name)));
  return nullptr;
}

ir::Symbol* ModuleGenerator::symbolFor(const Symbol& symbol) {
  ir::Symbol*& known = symbols_[symbol.id];
  if (known) return known;
  if (symbol.string) return known = stringConstant(symbol.string->text, symbol.type->element->size());
  // Two declarations may have one name in assembly, as `__builtin_abort` and `abort` do.
  if (!isDefinedHere(symbol)) {
    auto definition = definitionsByName_.find(symbol.linkName());
    if (definition != definitionsByName_.end() && !features.sysyLibrary) return known = symbolFor(*definition->second);
    known = findExternal(symbol.linkName(), !symbol.isLibrary && !symbol.assemblerName.empty());
    if (known) return known;
  } else if (!isInternal(symbol)) {
    findExternal(symbol.linkName(), false);
  }
  ir::Symbol* made = known = makeSymbol(symbol);
  // Only now, since its data may point back at it.
  if (symbol.aliasOf) made->makeAliasOf(symbolFor(*symbol.aliasOf));
  if (!made->isFunction) fillData(*ir::asVariable(made), symbol.initial, true);
  return made;
}

ir::Symbol* ModuleGenerator::makeSymbol(const Symbol& symbol) {
  std::string name = isInternal(symbol) ? internalName(symbol) : std::string(symbol.linkName());
  ir::Symbol* made = nullptr;
  if (!symbol.type->isFunction()) {
    made = declareVariable(symbol, name);
  } else {
    made = symbol.isDefined && !symbol.isInlineOnly ? defineFunction(symbol, name) : declareFunction(symbol, name);
  }
  setLinkage(*made, symbol);
  return made;
}

/// In gcc's older form, an inline definition that calls its own name means the external function.
ir::Symbol* ModuleGenerator::calleeFor(const Symbol& function) {
  bool callsOut = &function == currentFunction_ && function.has(Trait::GnuInline);
  if (!function.isInlineOnly || !function.isDefined || callsOut) return symbolFor(function);
  ir::Function*& definition = inlineDefinitions_[function.id];
  if (definition) return definition;
  definition = defineFunction(function, module_->freeName(fmt::format("{}.inline", function.name->text)));
  definition->linkage = ir::Linkage::Internal;
  return definition;
}

void ModuleGenerator::setLinkage(ir::Symbol& made, const Symbol& symbol) const {
  const Attributes& given = symbol.attributes;
  bool isTentative = symbol.kind == Symbol::Kind::Variable && symbol.isDefined && !symbol.hasInitializer;
  bool mayBeCommon = (options.common || given.has(Trait::Common)) && !given.has(Trait::NoCommon);
  if (isInternal(symbol)) {
    made.linkage = ir::Linkage::Internal;
  } else if (given.has(Trait::Weak)) {
    made.linkage = ir::Linkage::Weak;
  } else if (isTentative && mayBeCommon && !symbol.isThreadLocal && given.section.empty()) {
    made.linkage = ir::Linkage::Common;
    ir::asVariable(&made)->isConstant = false;
  }
  Visibility usual = isDefinedHere(symbol) ? options.visibility : Visibility::Default;
  if (!made.isInternal()) made.visibility = irVisibility(given.visibility.value_or(usual));
  made.isThreadLocal = symbol.isThreadLocal;
  if (!symbol.isDefined || symbol.isInlineOnly) return;
  made.isKept = given.has(Trait::Used) || given.has(Trait::Opaque);
  made.section = given.section;
}

ir::Function* ModuleGenerator::defineFunction(const Symbol& symbol, const std::string& name) {
  const Attributes& given = symbol.attributes;
  ir::Function* function = module_->createFunction(name, module_->keep(shapeOfDefinition(symbol).signature));
  function->location = map.locate(symbol.position);
  function->effects.returnsTwice = given.has(Trait::ReturnsTwice);
  function->hasInlineHint = symbol.hasInlineHint;
  function->isNeverInlined = given.has(Trait::NoInline) || given.has(Trait::Opaque);
  function->isAlwaysInlined = given.has(Trait::AlwaysInline) && !function->isNeverInlined;
  function->isCold = given.has(Trait::Cold);
  function->isHot = given.has(Trait::Hot) && !function->isCold;
  function->alignment = std::max(given.alignment, 1U);
  function->constructorPriority = given.constructorPriority;
  function->destructorPriority = given.destructorPriority;
  bodies_.emplace_back(&symbol, function);
  return function;
}

ir::Function* ModuleGenerator::declareFunction(const Symbol& symbol, const std::string& name) {
  const ir::Signature* signature = module_->keep(shapeOf(&symbol, symbol.type, symbol.type->parameters).signature);
  ir::Function* function = module_->createFunction(name, signature);
  if (!symbol.isLibrary) function->location = map.locate(symbol.position);
  function->effects = declaredEffects(symbol, features.sysyLibrary);
  function->isCold = symbol.has(Trait::Cold);
  return function;
}

ir::Variable* ModuleGenerator::declareVariable(const Symbol& symbol, const std::string& name) {
  const Type* type = symbol.type;
  // A declaration does not say how long the array at the end of a struct is.
  bool isOpenEnded = !symbol.isDefined && type->isRecord() && type->record->hasFlexibleArray;
  auto size = static_cast<int64_t>(type->isComplete() && !isOpenEnded ? symbol.storageSize() : 0);
  if (symbol.isDefined && symbol.attributes.section.empty()) size = std::max<int64_t>(size, 1);
  ir::Variable* variable =
      module_->createVariable(name, size, std::max(symbol.attributes.alignment, preferredAlignment(symbol)));
  variable->hasDefinition = symbol.isDefined;
  variable->isConstant = symbol.isDefined && type->isConst() && !type->hasVolatilePart() && !symbol.isThreadLocal &&
                         (type->deepQualifiers() & atomicQualifier) == 0;
  return variable;
}

ir::Function* ModuleGenerator::libraryFunction(std::string_view name) {
  auto found = std::ranges::find_if(unit_.symbols, [&](const Symbol* symbol) { return symbol->name->text == name; });
  return ir::asFunction(symbolFor(**found));
}

ir::Symbol* ModuleGenerator::runtimeFunction(std::string_view name, const ir::Signature& signature,
                                             const ir::Effects& effects) {
  if (auto own = definitionsByName_.find(name); own != definitionsByName_.end() && !isInternal(*own->second)) {
    return symbolFor(*own->second);
  }
  if (ir::Symbol* known = findExternal(name, false)) return known;
  ir::Function* function = module_->createFunction(std::string(name), module_->keep(signature));
  function->effects = effects;
  if (!signature.parameters.empty() && signature.parameters.front().passing == ir::Passing::ResultAddress) {
    function->effects.writes.arguments = true;
  }
  return function;
}

ir::Symbol* ModuleGenerator::faultReporter() {
  return runtimeFunction(faultReporterName, {{}, {{ir::ptr}}, true},
                         {.reads = {false, true, {}}, .writes = {}, .keepsPointers = false, .neverReturns = true});
}

}  // namespace frontend
