#include "frontend/ast/type.h"

#include <fmt/core.h>

#include <algorithm>

namespace frontend {
namespace {

struct Basic {
  std::string_view spelling;
  uint8_t size;
  bool isSigned;
};

/// Indexed by TypeKind. Both targets are LP64.
constexpr std::array<Basic, 16> basics = {{
    {"void", 1, false},
    {"_Bool", 1, false},
    {"char", 1, true},
    {"signed char", 1, true},
    {"unsigned char", 1, false},
    {"short", 2, true},
    {"unsigned short", 2, false},
    {"int", 4, true},
    {"unsigned int", 4, false},
    {"long", 8, true},
    {"unsigned long", 8, false},
    {"long long", 8, true},
    {"unsigned long long", 8, false},
    {"float", 4, false},
    {"double", 8, false},
    {"pointer", 8, false},
}};

const Basic& basicOf(TypeKind kind) {
  return basics[static_cast<size_t>(kind)];
}

std::string spellQualifiers(Qualifiers qualifiers) {
  std::string words;
  if (qualifiers & constQualifier) words += "const ";
  if (qualifiers & volatileQualifier) words += "volatile ";
  if (qualifiers & restrictQualifier) words += "restrict ";
  return words;
}

/// Typedefs can double a function type's spelling at each step, so a spelling stops growing here.
constexpr size_t maxSpellingDepth = 5;

std::string spellParameters(const Type* function) {
  if (function->depth > maxSpellingDepth) return "...";
  if (function->parameters.empty()) return function->hasPrototype ? "void" : "";
  std::string list;
  for (const Type* parameter : function->parameters) list += (list.empty() ? "" : ", ") + spell(parameter);
  return function->isVariadic ? list + ", ..." : list;
}

std::string spellBase(const Type* type) {
  auto tagged = [](std::string_view keyword, const Name* tag) {
    return fmt::format("{} {}", keyword, tag ? tag->text : "{...}");
  };
  if (type->isEnum) return tagged("enum", type->enumTag);
  if (type->isRecord()) return tagged(type->record->isUnion ? "union" : "struct", type->record->tag);
  return std::string(spell(type->kind));
}

bool survivesPromotion(const Type* type) {
  return type->kind >= TypeKind::Int && type->kind != TypeKind::Float;
}

}  // namespace

bool Type::isSigned() const {
  return isInteger() && basicOf(kind).isSigned;
}

bool Type::isComplete() const {
  if (isArray()) return length != unknownLength;
  if (isRecord()) return record->isComplete;
  return !isVoid() && !isFunction();
}

uint64_t Type::size() const {
  if (isArray()) return arraySize;
  if (isRecord()) return record->size;
  return isFunction() ? 1 : basicOf(kind).size;
}

uint32_t Type::alignment() const {
  const Type* inner = innermost();
  return inner->isRecord() ? inner->record->alignment : inner->size();
}

const Type* Type::innermost() const {
  const Type* type = this;
  while (type->isArray()) type = type->element;
  return type;
}

Qualifiers Type::deepQualifiers() const {
  const Type* inner = innermost();
  return inner->isRecord() ? qualifiers | inner->record->memberQualifiers : qualifiers;
}

std::string_view spell(TypeKind basic) {
  return basicOf(basic).spelling;
}

std::string spell(const Type* type, std::string name) {
  for (; type->element; type = type->element) {
    if (type->isPointer()) {
      name.insert(0, "*" + spellQualifiers(type->qualifiers));
      if (name.ends_with(' ')) name.pop_back();
      if (type->element->isArray() || type->element->isFunction()) name = fmt::format("({})", name);
    } else if (type->isArray()) {
      name += type->length == Type::unknownLength ? "[]" : fmt::format("[{}]", type->length);
    } else {
      name += fmt::format("({})", spellParameters(type));
    }
  }
  std::string_view gap = name.empty() || name.starts_with('[') ? "" : " ";
  return fmt::format("{}{}{}{}", spellQualifiers(type->qualifiers), spellBase(type), gap, name);
}

TypeTable::TypeTable() {
  for (size_t index = 0; index < basics_.size(); ++index) {
    Type type;
    type.kind = static_cast<TypeKind>(index);
    basics_[index] = add(type);
  }
}

const Type* TypeTable::add(Type type) {
  Type& added = types_.emplace_back(std::move(type));
  if (!added.unqualified) added.unqualified = &added;
  if (added.element) added.depth = added.element->depth + 1;
  for (const Type* parameter : added.parameters) added.depth = std::max(added.depth, parameter->depth + 1);
  return &added;
}

const Type* TypeTable::pointerTo(const Type* element) {
  const Type*& known = pointers_[element];
  if (known) return known;
  Type type;
  type.kind = TypeKind::Pointer;
  type.element = element;
  return known = add(type);
}

const Type* TypeTable::arrayOf(const Type* element, uint64_t length) {
  const Type*& known = arrays_[{element, length}];
  if (known) return known;
  Type type;
  type.kind = TypeKind::Array;
  type.element = element;
  type.length = length;
  type.arraySize = length == Type::unknownLength ? 0 : length * element->size();
  type.qualifiers = element->qualifiers;
  if (type.qualifiers != 0) type.unqualified = arrayOf(element->unqualified, length);
  return known = add(type);
}

const Type* TypeTable::function(const Type* result, const std::vector<const Type*>& parameters, bool isVariadic,
                                bool hasPrototype) {
  const Type*& known = functions_[{result, parameters, isVariadic, hasPrototype}];
  if (known) return known;
  Type type;
  type.kind = TypeKind::Function;
  type.element = result;
  type.parameters = parameters;
  type.isVariadic = isVariadic;
  type.hasPrototype = hasPrototype;
  return known = add(type);
}

const Type* TypeTable::newRecord(const Name* tag, bool isUnion) {
  Type type;
  type.kind = TypeKind::Record;
  type.record = &records_.emplace_back();
  type.record->tag = tag;
  type.record->isUnion = isUnion;
  return add(type);
}

const Type* TypeTable::newEnum(const Name* tag, TypeKind kind) {
  Type type;
  type.kind = kind;
  type.isEnum = true;
  type.enumTag = tag;
  return add(type);
}

const Type* TypeTable::qualified(const Type* type, Qualifiers qualifiers) {
  qualifiers |= type->qualifiers;
  if (qualifiers == type->qualifiers || type->isFunction()) return type;
  if (type->isArray()) return arrayOf(qualified(type->element, qualifiers), type->length);
  const Type*& known = qualified_[{type->unqualified, qualifiers}];
  if (known) return known;
  Type variant = *type;
  variant.qualifiers = qualifiers;
  return known = add(variant);
}

const Type* TypeTable::composite(const Type* first, const Type* second) {
  if (first == second) return first;
  if (first->kind != second->kind || first->qualifiers != second->qualifiers) return nullptr;
  // An enum is compatible with the integer type of its kind, but with no other enum.
  if (first->isEnum != second->isEnum) return first->isEnum ? first : second;
  if (!first->element) return nullptr;
  auto [known, isNew] = composites_.try_emplace({first, second});
  if (isNew) known->second = compositeDerived(first, second);
  return known->second;
}

const Type* TypeTable::compositeDerived(const Type* first, const Type* second) {
  if (first->isFunction()) return compositeFunction(first, second);
  const Type* element = composite(first->element, second->element);
  if (!element) return nullptr;
  if (first->isPointer()) return qualified(pointerTo(element), first->qualifiers);
  bool lengthsAgree = first->length == second->length || !first->isComplete() || !second->isComplete();
  return lengthsAgree ? arrayOf(element, std::min(first->length, second->length)) : nullptr;
}

const Type* TypeTable::compositeFunction(const Type* first, const Type* second) {
  const Type* result = composite(first->element, second->element);
  if (!result) return nullptr;
  if (!first->hasPrototype) std::swap(first, second);
  std::vector<const Type*> parameters = first->parameters;
  if (!second->hasPrototype) {
    if (first->isVariadic || !std::ranges::all_of(parameters, survivesPromotion)) return nullptr;
    return function(result, parameters, false, first->hasPrototype);
  }
  if (first->isVariadic != second->isVariadic || parameters.size() != second->parameters.size()) return nullptr;
  for (size_t index = 0; index < parameters.size(); ++index) {
    parameters[index] = composite(parameters[index], second->parameters[index]);
    if (!parameters[index]) return nullptr;
  }
  return function(result, parameters, first->isVariadic);
}

}  // namespace frontend
