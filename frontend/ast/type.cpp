// What a type says about itself. Types are made in type_table.cpp.

#include "frontend/ast/type.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace frontend {
namespace {

struct Basic {
  std::string_view spelling;
  uint8_t size;
};

/// Indexed by TypeKind.
constexpr auto basics = std::to_array<Basic>({
    {"void", 1},
    {"_Bool", 1},
    {"char", 1},
    {"signed char", 1},
    {"unsigned char", 1},
    {"short", 2},
    {"unsigned short", 2},
    {"int", 4},
    {"unsigned int", 4},
    {"long", 8},
    {"unsigned long", 8},
    {"long long", 8},
    {"unsigned long long", 8},
    {"__int128", 16},
    {"unsigned __int128", 16},
    {"float", 4},
    {"double", 8},
    {"long double", 16},
    {"pointer", 8},
});

/// An atomic type of up to this size is aligned to its size, if that is a power of two.
constexpr uint64_t largestAlignedAtomic = 16;

const Basic& basicOf(TypeKind kind) {
  return basics[static_cast<size_t>(kind)];
}

std::string spellQualifiers(Qualifiers qualifiers) {
  std::string words;
  if (qualifiers & constQualifier) words += "const ";
  if (qualifiers & volatileQualifier) words += "volatile ";
  if (qualifiers & restrictQualifier) words += "restrict ";
  if (qualifiers & atomicQualifier) words += "_Atomic ";
  if (qualifiers & tensorQualifier) words += "tensor ";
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

std::string spellLength(const Type* array) {
  if (array->hasConstantLength()) return fmt::format("[{}]", array->length);
  return array->length == Type::unknownLength ? "[]" : "[*]";
}

std::string spellBase(const Type* type) {
  auto tagged = [](std::string_view keyword, const Name* tag) {
    return fmt::format("{} {}", keyword, tag ? tag->text : "{...}");
  };
  if (type->enumeration) return tagged("enum", type->enumeration->tag);
  if (type->isRecord()) return tagged(type->record->isUnion ? "union" : "struct", type->record->tag);
  if (type->isComplex()) return fmt::format("_Complex {}", spell(type->part->kind));
  return std::string(spell(type->kind));
}

}  // namespace

bool Type::isComplete() const {
  if (isArray()) return length != unknownLength;
  if (isRecord()) return record->isComplete;
  if (enumeration) return enumeration->isComplete;
  return !isVoid() && !isFunction();
}

uint64_t Type::size() const {
  if (isArray()) return arraySize;
  if (isRecord()) return record->size;
  if (isComplex()) return 2 * part->size();
  return isFunction() ? 1 : basicOf(kind).size;
}

uint32_t Type::alignment() const {
  const Type* inner = this;
  while (inner->isArray() && inner->explicitAlignment == 0) inner = inner->element;
  if (inner->explicitAlignment != 0) return inner->explicitAlignment;
  uint32_t natural = inner->isRecord() ? inner->record->alignment : inner->real()->size();
  uint64_t bytes = inner->size();
  bool isRaised = inner->isAtomic() && bytes <= largestAlignedAtomic && std::has_single_bit(bytes);
  return isRaised ? std::max<uint32_t>(natural, bytes) : natural;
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
  Qualifiers meaningless = type->element ? 0 : tensorQualifier;
  for (; type->element; type = type->element) {
    if (type->isPointer()) {
      name.insert(0, "*" + spellQualifiers(type->qualifiers));
      if (name.ends_with(' ')) name.pop_back();
      if (type->element->isArray() || type->element->isFunction()) name = fmt::format("({})", name);
    } else if (type->isArray()) {
      name += spellLength(type);
    } else {
      name += fmt::format("({})", spellParameters(type));
    }
  }
  std::string_view gap = name.empty() || name.starts_with('[') ? "" : " ";
  return fmt::format("{}{}{}{}", spellQualifiers(type->qualifiers & ~meaningless), spellBase(type), gap, name);
}

}  // namespace frontend
