#include "frontend/irgen/module_generator.h"

#include <fmt/core.h>

#include <algorithm>

#include "frontend/ast/constants.h"
#include "frontend/irgen/function_generator.h"
#include "frontend/irgen/library_effects.h"
#include "support/errors.h"

namespace frontend {
namespace {

constexpr std::string_view faultReporterName = "__sinter_fault";

/// A run of zeros shorter than this is cheaper to spell out than to start a new chunk after.
constexpr uint64_t shortestGap = 32;

/// Arrays are aligned for vector code, large ones to a cache line.
unsigned preferredAlignment(const Type* type) {
  if (!type->isArray() || type->size() < 16) return type->alignment();
  return std::max(type->alignment(), type->size() < 256 ? 16U : 64U);
}

void appendBytes(std::vector<ir::DataChunk>& data, int64_t offset, uint64_t size, int64_t bits) {
  if (bits == 0) return;
  bool continues = !data.empty() && !data.back().target &&
                   static_cast<uint64_t>(offset - data.back().offset - data.back().size()) < shortestGap;
  if (!continues) data.emplace_back().offset = offset;
  std::string& bytes = data.back().bytes;
  bytes.resize(offset - data.back().offset);
  for (uint64_t index = 0; index < size; ++index) bytes += static_cast<char>(bits >> (8 * index));
}

}  // namespace

ModuleGenerator::ModuleGenerator(const TranslationUnit& unit, SourceMap& sourceMap, const Options& compileOptions,
                                 const ir::Abi& targetAbi)
    : map(sourceMap),
      options(compileOptions),
      abi(targetAbi),
      unit_(unit),
      module_(std::make_unique<ir::Module>()),
      symbols_(unit.symbols.size()),
      localValues_(unit.symbols.size()) {}

std::unique_ptr<ir::Module> ModuleGenerator::generate() {
  module_->sysy = isSysY();
  module_->files.assign(map.files().begin(), map.files().end());
  if (options.debugInfo) beginDescribing();
  std::vector<const Symbol*> functions;
  for (const Symbol* symbol : unit_.symbols) {
    if (symbol->linkage == Linkage::None || !symbol->isDefined || symbol->kind == Symbol::Kind::Constant) continue;
    if (symbol->hasInlineHint && !symbol->isUsed && isInternal(*symbol)) continue;
    symbolFor(*symbol);
    if (symbol->body) functions.push_back(symbol);
  }
  for (const Symbol* function : functions) {
    currentFunction_ = function;
    FunctionGenerator(*this, *function, *ir::asFunction(symbolFor(*function)), localValues_).generate();
  }
  if (describer) describer->finish(symbols_);
  return std::move(module_);
}

void ModuleGenerator::beginDescribing() {
  module_->debug = std::make_unique<ir::DebugInfo>();
  describer.emplace(*module_->debug, map);
  for (const Declaration* declaration : unit_.declarations) {
    for (const Declarator& declarator : declaration->declarators) describer->describeNamed(*declarator.symbol);
  }
}

bool ModuleGenerator::isInternal(const Symbol& symbol) const {
  if (!symbol.isDefined) return false;
  if (symbol.linkage != Linkage::External) return true;
  return symbol.name->text != "main" && (isSysY() || options.wholeProgram || symbol.isInlineOnly);
}

/// Named after the function that it is in, so that editing one function renames nothing in the others.
std::string ModuleGenerator::ownedName(std::string_view what) const {
  return module_->freeName(fmt::format("{}.{}", currentFunction_ ? currentFunction_->name->text : "static", what));
}

/// An internal symbol gives way to those that generated code may call.
std::string ModuleGenerator::chooseName(const Symbol& symbol) const {
  if (!symbol.name) return ownedName("literal");
  std::string_view name = symbol.name->text;
  if (!isInternal(symbol)) return std::string(name);
  if (symbol.linkage == Linkage::None) return ownedName(name);
  bool isTaken =
      name == "memset" || name == "memcpy" || name == faultReporterName || (isSysY() && isInSysYLibrary(name));
  return module_->freeName(isTaken ? fmt::format("{}.own", name) : std::string(name));
}

ir::Symbol* ModuleGenerator::symbolFor(const Symbol& symbol) {
  ir::Symbol*& known = symbols_[symbol.id];
  if (known) return known;
  if (symbol.string) return known = stringConstant(symbol.string->text);
  if (symbol.type->isFunction()) return known = declareFunction(symbol);
  ir::Variable* variable = declareVariable(symbol);
  known = variable;  // Before its data, which may point back at it.
  fillData(*variable, symbol.initial, true);
  return variable;
}

ir::Function* ModuleGenerator::libraryFunction(std::string_view name) {
  auto found = std::ranges::find_if(unit_.symbols, [&](const Symbol* symbol) { return symbol->name->text == name; });
  return ir::asFunction(symbolFor(**found));
}

CallShape ModuleGenerator::shapeOf(const Symbol* callee, const Type* function,
                                   std::span<const Type* const> arguments) const {
  // Without a prototype, a function from another file may be variadic, and x86-64 must then tell it more.
  bool mayBeVariadic = !function->hasPrototype && !arguments.empty() && !(callee && callee->isDefined);
  CallShape shape = shapeCall(abi, function->element, arguments, function->isVariadic || mayBeVariadic);
  if (!passesBounds(callee)) return shape;
  for (const Type* argument : arguments) {
    if (!argument->isPointer()) continue;
    for (ir::Type part : ArrayBounds::partTypes) shape.signature.parameters.push_back({part});
  }
  return shape;
}

ir::Function* ModuleGenerator::declareFunction(const Symbol& symbol) {
  const ir::Signature* signature = module_->keep(shapeOf(&symbol, symbol.type, symbol.type->parameters).signature);
  ir::Function* function = module_->createFunction(chooseName(symbol), signature);
  if (isInternal(symbol)) function->linkage = ir::Linkage::Internal;
  if (!symbol.isLibrary) function->location = map.locate(symbol.position);
  if (!symbol.isDefined) function->effects = libraryEffects(symbol);
  function->hasInlineHint = symbol.hasInlineHint;
  return function;
}

ir::Variable* ModuleGenerator::declareVariable(const Symbol& symbol) {
  const Type* type = symbol.type;
  unsigned alignment = std::max(symbol.alignment, symbol.isDefined ? preferredAlignment(type) : type->alignment());
  // A declaration does not say how long the array at the end of a struct is.
  bool isOpenEnded = !symbol.isDefined && type->isRecord() && type->record->hasFlexibleArray;
  auto size = static_cast<int64_t>(type->isComplete() && !isOpenEnded ? type->size() : 0);
  if (symbol.isDefined) size = std::max<int64_t>(size, 1);
  ir::Variable* variable = module_->createVariable(chooseName(symbol), size, alignment);
  if (isInternal(symbol)) variable->linkage = ir::Linkage::Internal;
  variable->hasDefinition = symbol.isDefined;
  variable->isConstant = symbol.isDefined && type->isConst() && !type->hasVolatilePart();
  return variable;
}

void ModuleGenerator::fillData(ir::Variable& variable, std::span<const InitialValue> values, bool withAddresses) {
  for (const InitialValue& value : values) {
    if (value.expr && !withAddresses) continue;
    ConstantAddress address = value.expr ? constantAddress(*value.expr).value() : ConstantAddress{nullptr, value.bits};
    auto offset = static_cast<int64_t>(value.offset);
    if (address.symbol) {
      ir::Symbol* target = symbolFor(*address.symbol);
      if (describer) describer->noteShared(target->name);
      variable.data.push_back({offset, {}, target, address.offset});
    } else {
      appendBytes(variable.data, offset, value.type->size(), address.offset);
    }
  }
}

ir::Variable* ModuleGenerator::constantImage(std::span<const InitialValue> values, uint64_t size, unsigned alignment) {
  ir::Variable* image = module_->createVariable(ownedName("initial"), static_cast<int64_t>(size), alignment);
  image->linkage = ir::Linkage::Internal;
  image->isConstant = true;
  fillData(*image, values, false);
  return image;
}

ir::Variable* ModuleGenerator::stringConstant(std::string_view text) {
  if (auto found = strings_.find(text); found != strings_.end()) return found->second;
  ir::Variable* string = module_->createVariable(ownedName("string"), std::ssize(text) + 1, 1);
  string->linkage = ir::Linkage::Internal;
  string->isConstant = true;
  string->data.push_back({0, std::string(text) + '\0'});
  return strings_[std::string(text)] = string;
}

ir::Function* ModuleGenerator::faultReporter() {
  if (ir::Symbol* known = module_->find(faultReporterName)) {
    if (!known->isFunction) throw support::UserError(fmt::format("--checked needs the name {}", faultReporterName));
    return ir::asFunction(known);
  }
  ir::Function* reporter =
      module_->createFunction(std::string(faultReporterName), module_->keep({{}, {{ir::ptr}}, true}));
  reporter->effects = {.reads = {false, true, {}}, .writes = {}, .keepsPointers = false, .neverReturns = true};
  return reporter;
}

}  // namespace frontend
