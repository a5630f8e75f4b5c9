// Makes each type once, and says how two types combine.

#include <algorithm>

#include "frontend/ast/type.h"

namespace frontend {
namespace {

using enum TypeKind;

bool isSignedKind(TypeKind kind) {
  return kind == SignedChar || kind == Short || kind == Int || kind == Long || kind == LongLong || kind == Int128;
}

bool survivesPromotion(const Type* type) {
  return type->kind >= Int && type->kind != Float;
}

}  // namespace

TypeTable::TypeTable(DataModel model) : model_(model) {
  for (size_t index = 0; index < basics_.size(); ++index) {
    Type type;
    type.kind = static_cast<TypeKind>(index);
    type.hasSign = type.kind == Char ? model.isCharSigned : isSignedKind(type.kind);
    type.isExtended = type.kind == LongDouble && model.isLongDoubleExtended;
    basics_[index] = add(type);
  }
}

Type* TypeTable::add(Type type) {
  Type& added = types_.emplace_back(std::move(type));
  if (!added.unqualified) added.unqualified = &added;
  if (added.element) added.depth = added.element->depth + 1;
  added.isVariablyModified = added.sizeVariable || (added.element && added.element->isVariablyModified);
  for (const Type* parameter : added.parameters) added.depth = std::max(added.depth, parameter->depth + 1);
  return &added;
}

const Type* TypeTable::integer(uint64_t bytes, bool isSigned) const {
  auto suits = [&](const Type* type) { return type->size() == bytes && type->isSigned() == isSigned; };
  return *std::find_if(basics_.begin() + static_cast<int>(SignedChar), basics_.end(), suits);
}

const Type* TypeTable::complexOf(const Type* part) {
  const Type*& known = complexes_[part];
  if (known) return known;
  Type type;
  type.kind = Complex;
  type.part = part;
  return known = add(type);
}

const Type* TypeTable::pointerTo(const Type* element) {
  const Type*& known = pointers_[element];
  if (known) return known;
  Type type;
  type.kind = Pointer;
  type.element = element;
  return known = add(type);
}

const Type* TypeTable::arrayOf(const Type* element, uint64_t length, Symbol* sizeVariable) {
  const Type*& known = arrays_[{element, length, sizeVariable}];
  if (known) return known;
  Type type;
  type.kind = Array;
  type.element = element;
  type.length = length;
  type.sizeVariable = sizeVariable;
  type.arraySize = type.hasConstantLength() ? length * element->size() : 0;
  type.qualifiers = element->qualifiers;
  if (type.qualifiers != 0) type.unqualified = arrayOf(element->unqualified, length, sizeVariable);
  return known = add(type);
}

const Type* TypeTable::function(const Type* result, const std::vector<const Type*>& parameters, bool isVariadic,
                                bool hasPrototype) {
  const Type*& known = functions_[{result, parameters, isVariadic, hasPrototype}];
  if (known) return known;
  Type type;
  type.kind = Function;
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

const Type* TypeTable::newEnum(const Name* tag) {
  Type type;
  type.kind = UnsignedInt;
  type.enumeration = &enumerations_.emplace_back();
  type.enumeration->tag = tag;
  Type* added = add(type);
  return variants_[{added, 0, 0}] = added;
}

/// The enum may have been named, and qualified, before its values were known.
void TypeTable::completeEnum(const Type* type, const Type* underlying) {
  type->enumeration->isComplete = true;
  for (auto entry = variants_.find({type, 0, 0}); entry != variants_.end(); ++entry) {
    if (entry->second->unqualified != type) break;
    entry->second->kind = underlying->kind;
    entry->second->hasSign = underlying->hasSign;
  }
}

const Type* TypeTable::variant(const Type* plain, Qualifiers qualifiers, uint32_t alignment) {
  Type*& known = variants_[{plain, qualifiers, alignment}];
  if (known) return known;
  Type type = *plain;
  type.qualifiers = qualifiers;
  type.explicitAlignment = alignment;
  return known = add(type);
}

const Type* TypeTable::qualified(const Type* type, Qualifiers qualifiers) {
  qualifiers |= type->qualifiers;
  if (qualifiers == type->qualifiers || type->isFunction()) return type;
  if (!type->isArray()) return variant(type->unqualified, qualifiers, type->explicitAlignment);
  return aligned(arrayOf(qualified(type->element, qualifiers), type->length, type->sizeVariable),
                 type->explicitAlignment);
}

const Type* TypeTable::aligned(const Type* type, uint32_t alignment) {
  if (alignment == 0 || type->isFunction()) return type;
  const Type* plain = type->isArray() ? arrayOf(type->element, type->length, type->sizeVariable) : type->unqualified;
  return variant(plain, type->qualifiers, alignment);
}

const Type* TypeTable::promoted(const Type* type) const {
  return type->isInteger() ? basic(std::max(type->kind, Int)) : type->unqualified;
}

const Type* TypeTable::promotedArgument(const Type* type) const {
  return type->kind == Float ? basic(Double) : promoted(type);
}

const Type* TypeTable::commonReal(const Type* left, const Type* right) const {
  left = promoted(left);
  right = promoted(right);
  if (left->kind < right->kind) std::swap(left, right);
  // The higher rank wins, except that long long cannot hold every unsigned long.
  return left->kind == LongLong && right->kind == UnsignedLong ? basic(UnsignedLongLong) : left;
}

const Type* TypeTable::composite(const Type* first, const Type* second) {
  if (first == second) return first;
  if (first->kind != second->kind || first->qualifiers != second->qualifiers) return nullptr;
  if (first->unqualified == second->unqualified) return first;
  // An enum is compatible with the integer type of its kind, but with no other enum.
  if (!first->enumeration != !second->enumeration) return first->enumeration ? first : second;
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
  if (first->hasConstantLength() && second->hasConstantLength() && first->length != second->length) return nullptr;
  uint64_t length = std::min(first->length, second->length);
  bool isVariable = length == Type::variableLength || (element->sizeVariable && length != Type::unknownLength);
  Symbol* size = first->sizeVariable ? first->sizeVariable : second->sizeVariable;
  return arrayOf(element, length, isVariable ? size : nullptr);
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
    parameters[index] = compositeParameter(parameters[index], second->parameters[index]);
    if (!parameters[index]) return nullptr;
  }
  return function(result, parameters, first->isVariadic);
}

/// As a parameter, a transparent union is compatible with each of its members.
const Type* TypeTable::compositeParameter(const Type* first, const Type* second) {
  if (const Type* both = composite(first, second)) return both;
  if (second->isRecord()) std::swap(first, second);
  if (!first->isRecord() || !first->record->isTransparent) return nullptr;
  auto matches = [&](const Member& member) { return composite(member.type->unqualified, second) != nullptr; };
  return std::ranges::any_of(first->record->members, matches) ? second : nullptr;
}

}  // namespace frontend
