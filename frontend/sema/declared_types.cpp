// Turns specifiers and declarators into types.

#include <bit>

#include "frontend/ast/limits.h"
#include "frontend/sema/checker.h"

namespace frontend {

const Type* Checker::specifiedType(const Specifiers& specifiers, bool standsAlone) {
  const Type* type = basic(specifiers.basic);
  if (specifiers.tag) type = taggedType(*specifiers.tag, standsAlone);
  if (specifiers.typedefName) {
    const Symbol* symbol = symbols_.find(specifiers.typedefName);
    if (!symbol || symbol->kind != Symbol::Kind::Typedef) {
      if (reporter_.hasFailed()) throw Abandoned();
      fail(specifiers.position, "'{}' is not a type here", specifiers.typedefName->text);
    }
    type = symbol->type;
  }
  return qualify(type, specifiers.qualifiers, specifiers.position);
}

const Type* Checker::qualify(const Type* type, Qualifiers qualifiers, Position position) {
  if (qualifiers == 0) return type;
  const Type* inner = type->innermost();
  if ((qualifiers & restrictQualifier) && (!inner->isPointer() || inner->element->isFunction())) {
    fail(position, "only a pointer to an object can be 'restrict'");
  }
  if (type->isFunction()) fail(position, "a function type cannot be const or volatile");
  return types_.qualified(type, qualifiers);
}

const Type* Checker::derivedType(const Type* base, const Declarator& declarator, bool isParameter) {
  const Type* type = base;
  for (const Derivation& derivation : declarator.derivations) {
    if (type->depth >= limits::nesting) fail(derivation.position, "this type has more than {} levels", limits::nesting);
    if (derivation.kind == TypeKind::Pointer) {
      type = qualify(types_.pointerTo(type), derivation.qualifiers, derivation.position);
    } else if (derivation.kind == TypeKind::Function) {
      type = functionType(type, derivation);
    } else {
      bool becomesPointer = isParameter && &derivation == &declarator.derivations.back();
      if ((derivation.qualifiers != 0 || derivation.hasStatic) && !becomesPointer) {
        fail(derivation.position, "qualifiers and 'static' belong only in the first brackets of a parameter");
      }
      type = arrayType(type, derivation);
    }
  }
  return type;
}

const Type* Checker::arrayType(const Type* element, const Derivation& derivation) {
  Position at = derivation.position;
  if (element->isArray() && !element->isComplete()) fail(at, "only the first size of an array may be left out");
  if (!element->isComplete()) fail(at, "an array cannot hold '{}', which has no size", spell(element));
  if (element->isRecord() && element->record->hasFlexibleArray) {
    fail(at, "an array cannot hold a struct that ends in an array without a size");
  }
  if (!derivation.length && derivation.hasStatic) fail(at, "'static' in brackets needs a size after it");
  if (!derivation.length) return types_.arrayOf(element, Type::unknownLength);

  Expr* size = value(derivation.length);
  if (size->type->isInteger() && !size->isConstant && !isSysY_) {
    reporter_.notCoreC(size->position, "a variable-length array", "give a constant size, or use malloc");
    throw Abandoned();
  }
  int64_t length = integerConstant(*size, "the size of an array");
  if (length < 0 && size->type->isSigned()) fail(size->position, "the size of an array cannot be {}", length);
  if (length == 0 && !isSysY_) fail(size->position, "the size of an array cannot be 0");
  return sizedArray(element, length, size->position);
}

const Type* Checker::sizedArray(const Type* element, uint64_t length, Position position) {
  if (length > limits::typeBytes / std::max<uint64_t>(element->size(), 1)) {
    fail(position, "this array is too large to address");
  }
  return types_.arrayOf(element, length);
}

const Type* Checker::functionType(const Type* result, const Derivation& derivation) {
  if (result->isArray() || result->isFunction()) {
    fail(derivation.position, "a function cannot return {}", result->isArray() ? "an array" : "a function");
  }
  Scope scope(*this);
  std::vector<Symbol*> symbols;
  std::vector<const Type*> parameters;
  for (const Declaration* declaration : derivation.parameters) {
    Symbol* parameter = declareParameter(*declaration);
    if (parameter->type->isVoid()) {
      bool meansNone = derivation.parameters.size() == 1 && !derivation.isVariadic && !parameter->name &&
                       parameter->type->qualifiers == 0 && !parameter->isRegister;
      if (meansNone) break;
      fail(parameter->position, "a parameter cannot have type 'void'");
    }
    symbols.push_back(parameter);
    parameters.push_back(parameter->type->unqualified);
  }
  lastPrototype_ = {symbols_.currentScope(), tags_.currentScope(), std::move(symbols)};
  return types_.function(result->unqualified, parameters, derivation.isVariadic,
                         isSysY_ || !derivation.parameters.empty());
}

Symbol* Checker::declareParameter(const Declaration& parameter) {
  if (isSysY_) requireSysYParameter(parameter);
  Specifiers specifiers = parameter.specifiers;
  bool isRegister = specifiers.storage == Storage::Register;
  if (isRegister) specifiers.storage = Storage::None;
  requirePlainSpecifiers(specifiers, "a parameter");
  if (!specifiers.alignments.empty()) fail(specifiers.position, "a parameter cannot have _Alignas");

  const Declarator& declarator = parameter.declarators.front();
  const Type* type = derivedType(specifiedType(specifiers), declarator, true);
  if (type->isFunction()) type = types_.pointerTo(type);
  if (type->isArray()) {
    Qualifiers inBrackets = declarator.derivations.empty() ? 0 : declarator.derivations.back().qualifiers;
    type = types_.qualified(types_.pointerTo(type->element), inBrackets);
  }
  Symbol* symbol = declareUnlinked(Symbol::Kind::Variable, declarator.name, type, declarator.position);
  symbol->isParameter = symbol->isDefined = true;
  symbol->isRegister = isRegister;
  return symbol;
}

const Type* Checker::namedType(const Declaration& typeName) {
  const Declarator& declarator = typeName.declarators.front();
  requirePlainSpecifiers(typeName.specifiers, "a type name");
  if (!typeName.specifiers.alignments.empty()) fail(declarator.position, "a type name cannot have _Alignas");
  if (declarator.name) {
    fail(declarator.position, "only a type belongs here, without the name '{}'", declarator.name->text);
  }
  return derivedType(specifiedType(typeName.specifiers), declarator);
}

void Checker::requirePlainSpecifiers(const Specifiers& specifiers, std::string_view what) {
  if (specifiers.storage != Storage::None) {
    fail(specifiers.position, "{} cannot have a storage class, such as 'static' or 'extern'", what);
  }
  if (specifiers.isInline || specifiers.isNoReturn) fail(specifiers.position, "{} cannot be inline or _Noreturn", what);
}

uint32_t Checker::requestedAlignment(const Specifiers& specifiers, const Type* type) {
  uint64_t strictest = 0;
  for (Expr*& request : specifiers.alignments) {
    // Declarators share their specifiers, so the request may be checked already.
    if (!request->isConstant) request = value(request);
    uint64_t bytes = integerConstant(*request, "an alignment");
    if (bytes > limits::alignment || std::popcount(bytes) > 1) {
      fail(request->position, "an alignment must be a power of two, up to {}", limits::alignment);
    }
    strictest = std::max(strictest, bytes);
  }
  if (strictest == 0) return 1;
  if (strictest < type->alignment()) fail(specifiers.position, "_Alignas cannot weaken the alignment of a type");
  return strictest;
}

}  // namespace frontend
