#include "frontend/sema/declarations/functions.h"

#include "frontend/sema/declarations/declarations.h"
#include "frontend/sema/predeclared.h"
#include "frontend/sema/statements/jumps.h"
#include "frontend/sema/statements/statements.h"
#include "frontend/sema/warnings/flow.h"

namespace frontend {

void FunctionChecker::declare(const Declaration& declaration, Declarator& declarator, const Type* type,
                              const Attributes& given) {
  Prototype prototype = declaredTypes().takePrototype();
  const Specifiers& specifiers = declaration.specifiers;
  Position at = declarator.position;
  bool isLocal = context_.function != nullptr;
  if (isLocal && declaration.body) {
    fail(at,
         "a function cannot be defined inside another: nested functions are not supported; is a '}}' missing above?");
  }
  if (specifiers.storage == Storage::Auto || specifiers.storage == Storage::Register) {
    fail(at, "a function cannot be 'auto' or 'register'");
  }
  if (isLocal && specifiers.storage == Storage::Static) fail(at, "a function declared in a block cannot be 'static'");
  if (type->isVariablyModified) fail(at, "the result of a function cannot involve a variable-length array");
  if (declarator.name->text == "main" && !context_.options.freestanding) checkMain(specifiers, type, at);

  std::span<const Mention> names;
  if (!declarator.derivations.empty()) names = declarator.derivations.back().oldStyleNames;
  if (!names.empty() && !declaration.body) {
    warn(Warning::DeclarationMissingParameterType, names.front().position, "the parameter '{}' needs a type",
         names.front().name->text);
  }
  const Symbol* earlier = scopes().linked.find(declarator.name);
  if (!names.empty() && declaration.body) {
    prototype = oldStyleParameters(declaration, names);
    // As in gcc, an earlier prototype stands, and then even narrow parameters arrive as they are declared.
    bool hasPrototype =
        earlier && earlier->kind == Symbol::Kind::Function && earlier->type->hasPrototype && !earlier->isImplicit;
    if (hasPrototype) type = types_.function(type->element, earlier->type->parameters, earlier->type->isVariadic);
  }

  Storage storage = specifiers.storage == Storage::Static ? Storage::Static : Storage::Extern;
  Symbol& function = *scopes().declareLinked(Symbol::Kind::Function, declarator.name, type, at, storage);
  declarator.symbol = &function;
  declarations().describe(function, declarator, given);
  if (specifiers.isNoReturn) function.attributes.add(Trait::NoReturn);
  function.library =
      function.linkage == Linkage::External ? predeclared().recognise(function.name, function.type) : nullptr;
  if (function.body && !declaration.body) matchParameters(function, function.parameters, at);
  noteInline(function, declaration, !earlier);
  if (declaration.body) define(function, prototype, at, *declaration.body);
}

void FunctionChecker::checkMain(const Specifiers& specifiers, const Type* type, Position position) {
  bool isValid = type->element == basic(TypeKind::Int) && specifiers.storage != Storage::Static &&
                 !specifiers.isInline && !specifiers.isNoReturn;
  const std::vector<const Type*>& parameters = type->parameters;
  if (features_.wholeProgram) {
    if (!isValid || !parameters.empty()) reporter_.error(position, "'main' must be written 'int main()'");
    return;
  }
  if (!parameters.empty()) {
    // Linux also passes the environment, as a third parameter.
    isValid = isValid && parameters.size() >= 2 && parameters.size() <= 3 && parameters[0] == basic(TypeKind::Int) &&
              parameters[1]->isPointer() && parameters.back()->isPointer();
  }
  if (isValid) return;
  warn(Warning::Main, position, "'main' should be written 'int main(void)' or 'int main(int argc, char **argv)'");
}

/// Under C99's rules a definition is only for inlining if every declaration says `inline` and none `extern`. Under
/// gcc's older rules it is so if the definition says both, and then a real one may follow.
void FunctionChecker::noteInline(Symbol& function, const Declaration& declaration, bool isFirst) {
  const Specifiers& specifiers = declaration.specifiers;
  function.hasInlineHint |= specifiers.isInline;
  if (context_.function || function.linkage != Linkage::External) return;
  bool isExtern = specifiers.storage == Storage::Extern;
  if (!context_.options.gnu89Inline && !function.has(Trait::GnuInline)) {
    function.isInlineOnly = specifiers.isInline && !isExtern && (isFirst || function.isInlineOnly);
    return;
  }
  function.attributes.add(Trait::GnuInline);
  if (!declaration.body) {
    if (specifiers.isInline && !isExtern) function.isInlineOnly = false;
    return;
  }
  bool wasInlineOnly = std::exchange(function.isInlineOnly, specifiers.isInline && isExtern);
  if (wasInlineOnly && !function.isInlineOnly) function.isDefined = false;
}

/// `f(a, b) float b; {...}`: what is not declared is an int, and each arrives as the default promotions leave it.
Prototype FunctionChecker::oldStyleParameters(const Declaration& declaration, std::span<const Mention> names) {
  Scopes::Guard scope(scopes());
  Override inPrototype(declaredTypes().isInPrototype, true);
  size_t mark = declaredTypes().sizeMark();
  for (const Declaration* line : declaration.oldStyleParameters) {
    const Type* base = declaredTypes().specifiedType(line->specifiers);
    for (const Declarator& declarator : line->declarators) {
      Position at = declarator.position;
      if (declarator.initializer) fail(at, "a parameter cannot have an initialiser");
      if (std::ranges::count(names, declarator.name, &Mention::name) == 0) {
        fail(at, "this function has no parameter '{}'", declarator.name->text);
      }
      declaredTypes().declareParameter(line->specifiers, base, declarator);
    }
  }
  Prototype prototype;
  for (const auto& [position, name] : names) {
    Symbol* parameter = scopes().symbols.findInCurrentScope(name);
    if (!parameter) {
      warn(Warning::ImplicitInt, position, "the parameter '{}' needs a type", name->text);
      parameter = declaredTypes().declareParameter({}, basic(TypeKind::Int), {.position = position, .name = name});
    }
    if (!parameter->isParameter || std::ranges::count(prototype.parameters, parameter) > 0) {
      fail(position, "'{}' is already declared in this scope", name->text);
    }
    parameter->passedType = types_.promotedArgument(parameter->type);
    prototype.parameters.push_back(parameter);
  }
  prototype.scope = scopes().innermost();
  prototype.sizes = declaredTypes().takeSizes(mark);
  return prototype;
}

/// A definition without a prototype of its own must still agree with one elsewhere.
void FunctionChecker::matchParameters(const Symbol& function, std::span<Symbol* const> parameters, Position position) {
  if (!function.type->hasPrototype) return;
  const std::vector<const Type*>& declared = function.type->parameters;
  bool agree = declared.size() == parameters.size();
  for (size_t index = 0; agree && index < declared.size(); ++index) {
    Symbol& parameter = *parameters[index];
    const Type* wanted = types_.function(basic(TypeKind::Void), {declared[index]});
    auto suits = [&](const Type* type) {
      return types_.composite(wanted, types_.function(basic(TypeKind::Void), {type}));
    };
    if (!suits(parameter.passedType) && !function.body) parameter.passedType = parameter.type->unqualified;
    agree = suits(parameter.passedType) != nullptr;
  }
  if (agree) return;
  failWithEarlier(position,
                  fmt::format("'{}' is declared with other parameters than it is defined with", function.name->text),
                  function);
}

void FunctionChecker::define(Symbol& function, const Prototype& prototype, Position position, Stmt& body) {
  std::string_view name = function.name->text;
  if (function.isDefined) failWithEarlier(position, fmt::format("'{}' is already defined", name), function);
  if (prototype.star != 0) fail(prototype.star, "'[*]' belongs only in a prototype");
  matchParameters(function, prototype.parameters, position);
  const Type* result = function.type->element;
  if (!result->isVoid() && !result->isComplete()) {
    fail(position, "'{}' returns '{}', which is not defined", name, spell(result));
  }
  for (const Symbol* parameter : prototype.parameters) {
    if (!parameter->name && !features_.prototypes) fail(parameter->position, "this parameter needs a name");
    if (!parameter->name) extension(parameter->position, "a parameter without a name in a definition");
    if (!parameter->type->isComplete()) fail(parameter->position, "'{}' is not defined", spell(parameter->type));
  }
  function.isDefined = true;
  function.position = position;
  function.body = &body;
  function.parameters = arena_.copy(prototype.parameters);
  function.preamble = prototype.sizes;

  JumpChecker jumpChecker(context_);
  Override current(context_.function, &function);
  Override currentJumps(context_.jumps, &jumpChecker);
  Scopes::Guard scope(scopes());
  scopes().restore(prototype.scope);
  declarations().beginFunction();
  auto firstLocal = static_cast<uint32_t>(context_.unit.symbols.size());
  statements().checkBody(body);
  function.labels = jumpChecker.finish();
  if (function.type->element == result && (result->qualifiers & tensorQualifier) != 0 && !reporter_.hasFailed()) {
    reporter_.error(position, fmt::format("'{}' must return a tensor somewhere, to give its result a shape", name));
  }
  if (!reporter_.hasFailed() && !context_.map.isInSystemHeader(position)) {
    warnAboutFlow(function, firstLocal, features_, context_.map, reporter_);
  }
}

}  // namespace frontend
