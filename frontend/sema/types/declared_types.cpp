#include "frontend/sema/types/declared_types.h"

#include <bit>

#include "frontend/ast/limits.h"
#include "frontend/constants/constants.h"
#include "frontend/sema/declarations/attributes.h"
#include "frontend/sema/expressions/conversions.h"
#include "frontend/sema/expressions/expressions.h"
#include "frontend/sema/expressions/operators.h"
#include "frontend/sema/sysy_subset.h"
#include "frontend/sema/types/tags.h"

namespace frontend {

using Form = Specifiers::Form;

const Type* TypeChecker::specifiedType(const Specifiers& specifiers, bool standsAlone) {
  return qualify(unqualifiedType(specifiers, standsAlone), specifiers.qualifiers, specifiers.position);
}

const Type* TypeChecker::unqualifiedType(const Specifiers& specifiers, bool standsAlone) {
  Position at = specifiers.position;
  switch (specifiers.form) {
    case Form::Missing:
      if (!features_.oldStyle) fail(at, "this declaration needs a type");
      if (!standsAlone) warn(Warning::ImplicitInt, at, "this declaration needs a type, such as 'int'");
      return basic(TypeKind::Int);
    case Form::Basic: return specifiers.isComplex ? types_.complexOf(basic(specifiers.basic)) : basic(specifiers.basic);
    case Form::Tag: return TagChecker(context_).typeOf(*specifiers.tag, standsAlone);
    case Form::TypeOf: return specifiers.example ? typeOfExample(specifiers.example) : namedType(*specifiers.typeName);
    case Form::Deduced: fail(at, "'__auto_type' needs one plain variable with an initial value");
    case Form::Atomic: {
      const Type* type = namedType(*specifiers.typeName);
      if (type->qualifiers != 0) fail(at, "the type in _Atomic(...) cannot have qualifiers");
      return qualify(type, atomicQualifier, at);
    }
    case Form::Typedef: break;
  }
  Symbol* symbol = scopes().symbols.find(specifiers.typedefName);
  if (!symbol || symbol->kind != Symbol::Kind::Typedef) {
    if (reporter_.hasFailed()) throw Abandoned();
    fail(at, "'{}' is not a type here", specifiers.typedefName->text);
  }
  attributes().noteUse(*symbol, at);
  return symbol->type;
}

/// The example is evaluated only if its type is variably modified.
const Type* TypeChecker::typeOfExample(Expr* example) {
  example = expressions().unevaluated(example);
  if (example->isBitField()) fail(example->position, "'typeof' cannot be applied to a bit-field");
  if (example->type->isVariablyModified && example->hasEffects) sizes_.push_back(conversions().decayed(example));
  return example->isLvalue ? example->type : example->type->unqualified;
}

const Type* TypeChecker::qualify(const Type* type, Qualifiers qualifiers, Position position) {
  if (qualifiers == 0) return type;
  const Type* inner = type->innermost();
  if ((qualifiers & restrictQualifier) && (!inner->isPointer() || inner->element->isFunction())) {
    fail(position, "only a pointer to an object can be 'restrict'");
  }
  if ((qualifiers & atomicQualifier) && (type->isArray() || type->isFunction())) {
    fail(position, "an array or a function cannot be _Atomic");
  }
  if (type->isFunction()) extension(position, "a const or volatile function type");
  return types_.qualified(type, qualifiers);
}

const Type* TypeChecker::derivedType(const Type* base, const Declarator& declarator, bool isParameter) {
  const Type* type = base;
  for (const Derivation& derivation : declarator.derivations) {
    if (type->depth >= limits::nesting) fail(derivation.position, "this type has more than {} levels", limits::nesting);
    if (derivation.kind == TypeKind::Pointer) {
      type = withAttributes(type, attributes().read(derivation.attributes), derivation.position);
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

const Type* TypeChecker::arrayType(const Type* element, const Derivation& derivation) {
  Position at = derivation.position;
  if (element->isArray() && !element->isComplete()) fail(at, "only the first size of an array may be left out");
  if (!element->isComplete()) fail(at, "an array cannot hold '{}', which has no size", spell(element));
  if (element->explicitAlignment != 0 && element->size() % element->explicitAlignment != 0) {
    fail(at, "an array cannot hold '{}', whose size is no multiple of its alignment", spell(element));
  }
  if (element->isRecord() && element->record->hasFlexibleArray) {
    extension(at, "an array of structs that end in an array without a size");
  }
  if (!derivation.length && derivation.hasStatic) fail(at, "'static' in brackets needs a size after it");
  if (derivation.hasStar) {
    if (!isInPrototype || !features_.variableArrays) fail(at, "'[*]' belongs only in a C function's prototype");
    star_ = at;
    return types_.arrayOf(element, Type::variableLength, scopes().newTemporary(basic(TypeKind::UnsignedLong), at));
  }
  if (!derivation.length) return types_.arrayOf(element, Type::unknownLength);

  Override dynamic(context_.isInStaticInitializer, false);
  Expr* size = expressions().value(derivation.length);
  if (size->type->isInteger() && !size->isConstant && features_.variableArrays) return variableArray(element, size, at);
  Bits length = conversions().integerConstant(*size, "the size of an array");
  if (length < 0) fail(size->position, "the size of an array cannot be {}", length);
  if (length == 0) extension(size->position, "an array of size 0");
  if (element->sizeVariable) return variableArray(element, size, at);
  return sizedArray(element, static_cast<uint64_t>(std::min<Bits>(length, UINT64_MAX)), size->position);
}

const Type* TypeChecker::sizedArray(const Type* element, uint64_t length, Position position) {
  if (length > limits::typeBytes / std::max<uint64_t>(element->size(), 1)) {
    fail(position, "this array is too large to address");
  }
  return types_.arrayOf(element, length);
}

const Type* TypeChecker::variableArray(const Type* element, Expr* length, Position position) {
  if (!context_.function && !isInPrototype) {
    fail(length->position, "the size of an array outside a function must be a constant");
  }
  Symbol* size = scopes().newTemporary(basic(TypeKind::UnsignedLong), position);
  Expr* count = conversions().convert(length, size->type);
  Expr* bytes = OperatorChecker(context_).combine(Operator::Multiply, count, sizeOf(element, position));
  sizes_.push_back(conversions().assign(conversions().nameOf(size, position), bytes));
  bool isKnown = length->isConstant && integerValue(*length) <= limits::typeBytes;
  return types_.arrayOf(element, isKnown ? static_cast<uint64_t>(integerValue(*length)) : Type::variableLength, size);
}

Expr* TypeChecker::sizeOf(const Type* type, Position position) {
  if (!type->sizeVariable) return conversions().constant(basic(TypeKind::UnsignedLong), type->size(), position);
  return conversions().wrap(ExprKind::Convert, conversions().nameOf(type->sizeVariable, position),
                            basic(TypeKind::UnsignedLong));
}

std::span<Expr*> TypeChecker::takeSizes(size_t mark) {
  if (sizes_.size() <= mark) return {};
  std::span<Expr*> taken = arena_.copy(std::vector(sizes_.begin() + static_cast<ptrdiff_t>(mark), sizes_.end()));
  sizes_.resize(mark);
  return taken;
}

const Type* TypeChecker::functionType(const Type* result, const Derivation& derivation) {
  if (result->isArray() || result->isFunction()) {
    fail(derivation.position, "a function cannot return {}", result->isArray() ? "an array" : "a function");
  }
  Scopes::Guard scope(scopes());
  Override inPrototype(isInPrototype, true);
  Override star(star_, 0);
  size_t mark = sizeMark();
  std::vector<Symbol*> symbols;
  std::vector<const Type*> parameters;
  for (const Declaration* declaration : derivation.parameters) {
    SubsetChecker(context_).checkParameter(*declaration);
    const Specifiers& specifiers = declaration->specifiers;
    Symbol* parameter = declareParameter(specifiers, specifiedType(specifiers), declaration->declarators.front());
    if (parameter->type->isVoid()) {
      bool meansNone = derivation.parameters.size() == 1 && !derivation.isVariadic && !parameter->name &&
                       parameter->type->qualifiers == 0 && !parameter->isRegister;
      if (meansNone) break;
      fail(parameter->position, "a parameter cannot have type 'void'");
    }
    symbols.push_back(parameter);
    parameters.push_back(parameter->type->unqualified);
  }
  lastPrototype_ = {scopes().innermost(), std::move(symbols), takeSizes(mark), star_};
  // A function's first `return` makes a result that is only marked as a tensor into one with a shape.
  result = types_.qualified(result->unqualified, result->qualifiers & tensorQualifier);
  return types_.function(result, parameters, derivation.isVariadic,
                         !features_.oldStyle || !derivation.parameters.empty());
}

Symbol* TypeChecker::declareParameter(const Specifiers& specifiers, const Type* base, const Declarator& declarator) {
  Specifiers plain = specifiers;
  if (plain.storage == Storage::Register) plain.storage = Storage::None;
  requirePlainSpecifiers(plain, "a parameter");
  if (!specifiers.alignments.empty()) fail(specifiers.position, "a parameter cannot have _Alignas");

  Attributes given = attributes().read(specifiers.attributes, attributes().read(declarator.attributes));
  const Type* type = attributes().withMode(derivedType(base, declarator, true), given, declarator.position);
  if (type->isFunction()) type = types_.pointerTo(type);
  if (type->isArray()) {
    Qualifiers inBrackets = declarator.derivations.empty() ? 0 : declarator.derivations.back().qualifiers;
    type = types_.qualified(types_.pointerTo(type->element), inBrackets);
  }
  Symbol* symbol = scopes().declareUnlinked(Symbol::Kind::Variable, declarator.name, type, declarator.position);
  symbol->isParameter = symbol->isDefined = true;
  symbol->isRegister = specifiers.storage == Storage::Register;
  symbol->passedType = type->unqualified;
  return symbol;
}

const Type* TypeChecker::namedType(const Declaration& typeName) {
  const Specifiers& specifiers = typeName.specifiers;
  const Declarator& declarator = typeName.declarators.front();
  requirePlainSpecifiers(specifiers, "a type name");
  if (!specifiers.alignments.empty()) fail(declarator.position, "a type name cannot have _Alignas");
  if (declarator.name) {
    fail(declarator.position, "only a type belongs here, without the name '{}'", declarator.name->text);
  }
  Attributes given = attributes().read(specifiers.attributes, attributes().read(declarator.attributes));
  return withAttributes(derivedType(specifiedType(specifiers), declarator), given, declarator.position);
}

const Type* TypeChecker::withAttributes(const Type* type, const Attributes& given, Position position) {
  return types_.aligned(attributes().withMode(type, given, position), given.alignment);
}

void TypeChecker::requirePlainSpecifiers(const Specifiers& specifiers, std::string_view what) {
  if (specifiers.storage != Storage::None || specifiers.isThreadLocal) {
    fail(specifiers.position, "{} cannot have a storage class, such as 'static' or 'extern'", what);
  }
  if (specifiers.isInline || specifiers.isNoReturn) fail(specifiers.position, "{} cannot be inline or _Noreturn", what);
}

uint32_t TypeChecker::checkAlignment(const Expr& checked) {
  Bits bytes = conversions().integerConstant(checked, "an alignment");
  if (bytes < 0 || bytes > limits::alignment || std::popcount(static_cast<uint32_t>(bytes)) > 1) {
    fail(checked.position, "an alignment must be a power of two, up to {}", limits::alignment);
  }
  return static_cast<uint32_t>(bytes);
}

uint32_t TypeChecker::requestedAlignment(const Specifiers& specifiers, const Type* type) {
  uint32_t strictest = 0;
  for (Expr*& request : specifiers.alignments) {
    // Declarators share their specifiers, so the request may be checked already.
    if (!request->type) request = expressions().value(request);
    strictest = std::max(strictest, checkAlignment(*request));
  }
  if (strictest != 0 && strictest < type->alignment()) {
    fail(specifiers.position, "_Alignas cannot weaken the alignment of a type");
  }
  return strictest;
}

}  // namespace frontend
