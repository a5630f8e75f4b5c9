#include "frontend/sema/types/tags.h"

#include <algorithm>

#include "frontend/ast/limits.h"
#include "frontend/constants/constants.h"
#include "frontend/sema/declarations/attributes.h"
#include "frontend/sema/declarations/declarations.h"
#include "frontend/sema/expressions/conversions.h"
#include "frontend/sema/expressions/expressions.h"
#include "frontend/sema/types/declared_types.h"
#include "frontend/sema/types/record_layout.h"
#include "midend/ir/abi.h"

namespace frontend {
namespace {

std::string_view spell(TagKind kind) {
  if (kind == TagKind::Enum) return "enum";
  return kind == TagKind::Union ? "union" : "struct";
}

bool holds(const Type* type, Bits value) {
  return integerValue(wrapTo(type, value), type) == value;
}

bool isFlexible(const Type* type) {
  return type->isArray() && !type->isComplete();
}

}  // namespace

const Type* TagChecker::typeOf(TagSpecifier& specifier, bool standsAlone) {
  Position at = specifier.position;
  const Name* name = specifier.name;
  bool isEnum = specifier.kind == TagKind::Enum;
  ScopedTable<Tag>& tags = scopes().tags;
  Tag tag;
  if (name) tag = specifier.hasBody || (standsAlone && !isEnum) ? tags.findInCurrentScope(name) : tags.find(name);
  if (tag.type && tag.kind != specifier.kind) {
    fail(at, "'{0}' is the tag of '{1} {0}', so it cannot follow '{2}'", name->text, spell(tag.kind),
         spell(specifier.kind));
  }
  if (!tag.type) {
    tag = {specifier.kind, isEnum ? types_.newEnum(name) : types_.newRecord(name, specifier.kind == TagKind::Union)};
    if (name) tags.bind(name, tag);
  }
  specifier.type = tag.type;
  if (!specifier.hasBody) {
    if (isEnum && !tag.type->isComplete()) extension(at, "an enum that is not yet defined");
    return tag.type;
  }
  if (tag.type->isComplete() ||
      (isEnum ? !tag.type->enumeration->enumerators.empty() : tag.type->record->isBeingDefined)) {
    fail(at, "'{} {}' is already defined", spell(tag.kind), name->text);
  }
  if (isEnum) {
    defineEnum(specifier, tag.type);
  } else {
    defineRecord(specifier, *tag.type->record);
  }
  return tag.type;
}

/// An enumerator is an int if it fits one. Otherwise it ends up with the type that holds the whole enum.
void TagChecker::defineEnum(const TagSpecifier& specifier, const Type* type) {
  const Type* plain = basic(TypeKind::Int);
  std::vector<Symbol*> large;
  Bits next = 0;
  Bits least = 0;
  Bits greatest = 0;
  for (const Enumerator& enumerator : specifier.enumerators) {
    attempt([&] {
      const Expr* given = enumerator.value ? expressions().value(enumerator.value) : nullptr;
      Bits value = given ? conversions().integerConstant(*given, "the value of an enumerator") : next;
      if (value < INT64_MIN || value > UINT64_MAX) fail(enumerator.position, "this value is too large for an enum");
      next = value;
    });
    attempt([&] {
      const Type* own = plain;
      if (!holds(plain, next)) {
        extension(enumerator.position, "an enumerator that does not fit an int");
        own = types_.integer(holds(basic(TypeKind::UnsignedInt), next) && enumerator.value ? 4 : 8, next < 0);
      }
      Symbol* symbol = scopes().declareUnlinked(Symbol::Kind::Constant, enumerator.name, own, enumerator.position);
      symbol->bits = wrapTo(own, next);
      symbol->attributes = attributes().read(enumerator.attributes);
      type->enumeration->enumerators.push_back(symbol);
      if (own != plain) large.push_back(symbol);
    });
    least = std::min(least, next);
    greatest = std::max(greatest, next++);
  }
  const Type* underlying = plain;
  attempt([&] { underlying = typeToHold(least, greatest, specifier); });
  types_.completeEnum(type, underlying);
  for (Symbol* symbol : large) {
    symbol->bits = wrapTo(underlying, integerValue(symbol->bits, symbol->type));
    symbol->type = underlying;
  }
}

const Type* TagChecker::typeToHold(Bits least, Bits greatest, const TagSpecifier& specifier) {
  Attributes given = attributes().read(specifier.attributes);
  uint64_t smallest = given.has(Trait::Packed) ? 1 : 4;
  uint64_t largest = 8;
  if (given.modeBytes != 0) smallest = largest = given.modeBytes;
  for (uint64_t bytes = smallest; bytes <= largest; bytes *= 2) {
    const Type* type = types_.integer(bytes, least < 0);
    if (holds(type, least) && holds(type, greatest)) return type;
  }
  fail(specifier.position, "no integer type holds all the values of this enum");
}

void TagChecker::defineRecord(const TagSpecifier& specifier, Record& record) {
  Attributes given;
  attempt([&] { given = attributes().read(specifier.attributes); });
  RecordLayout layout(record, {given.has(Trait::Packed), context_.unit.pragmas.packing.at(specifier.end),
                               context_.abi.dataModel().unnamedBitFieldsAlign});
  record.isBeingDefined = true;
  for (const Declaration* member : specifier.members) attempt([&] { addMembers(record, layout, *member); });
  if (record.memberByName.empty()) extension(specifier.position, "a struct or union without a named member");
  layout.finish(given.alignment);
  record.isTransparent = given.has(Trait::Transparent) && record.isUnion;
  record.isBeingDefined = false;
  record.isComplete = true;
}

void TagChecker::addMembers(Record& record, RecordLayout& layout, const Declaration& declaration) {
  if (declaration.assertion) return declarations().checkStaticAssertion(declaration);
  const Specifiers& specifiers = declaration.specifiers;
  declaredTypes().requirePlainSpecifiers(specifiers, "a member");
  const Type* base = declaredTypes().specifiedType(specifiers);
  Attributes shared = attributes().read(specifiers.attributes);

  Declarator anonymous{.position = specifiers.position};
  std::span<const Declarator> declarators = declaration.declarators;
  if (declarators.empty()) {
    bool isAnonymous = specifiers.tag && !specifiers.tag->name && base->isRecord();
    if (!isAnonymous) return warn(Warning::Constraint, specifiers.position, "this member needs a name");
    declarators = {&anonymous, 1};
  }
  for (const Declarator& declarator : declarators) {
    Position at = declarator.position;
    Attributes given = attributes().read(declarator.attributes, shared);
    const Type* type = attributes().withMode(declaredTypes().derivedType(base, declarator), given, at);
    checkMemberType(record, type, at);
    Member member{.name = declarator.name, .type = type, .isBitField = declarator.width != nullptr};
    if (member.isBitField) member.bits.width = checkWidth(declarator, type);
    if (member.isBitField && !specifiers.alignments.empty()) fail(at, "a bit-field cannot have _Alignas");
    layout.add(member, std::max(given.alignment, declaredTypes().requestedAlignment(specifiers, type)),
               given.has(Trait::Packed));
    noteLastMember(record, layout, at);
  }
}

uint8_t TagChecker::checkWidth(const Declarator& declarator, const Type* type) {
  Position at = declarator.position;
  if (!type->isInteger() || type->isAtomic()) fail(at, "a bit-field cannot have type '{}'", spell(type));
  Bits width = conversions().integerConstant(*expressions().value(declarator.width), "the width of a bit-field");
  Bits widest = type->isBool() ? 1 : 8 * type->size();
  if (width < 0 || width > widest) fail(at, "a bit-field of type '{}' cannot have {} bits", spell(type), width);
  if (width == 0 && declarator.name) fail(at, "a bit-field of width 0 cannot have a name");
  return static_cast<uint8_t>(width);
}

void TagChecker::checkMemberType(Record& record, const Type* type, Position position) {
  if (type->isFunction()) fail(position, "a member cannot be a function");
  if (type->isVariablyModified) fail(position, "a variable-length member is not supported");
  if (!record.members.empty() && isFlexible(record.members.back().type)) {
    fail(position, "nothing may follow an array without a size");
  }
  bool mayBeFlexible = isFlexible(type) && !record.isUnion && !record.memberByName.empty();
  if (!mayBeFlexible && !type->isComplete()) {
    fail(position, "a member cannot have type '{}', which has no size", spell(type));
  }
  if (type->size() > limits::objectBytes) {
    fail(position, "this struct is too large: the limit is {} bytes, just under 2 GiB", limits::objectBytes);
  }
  bool holdsFlexible = type->isRecord() && type->record->hasFlexibleArray;
  if (holdsFlexible && !record.isUnion) extension(position, "a member that ends in an array without a size");
  const Type* inner = type->innermost();
  record.depth = std::max(record.depth, type->depth + (inner->isRecord() ? inner->record->depth : 0) + 1);
  if (record.depth > limits::nesting) fail(position, "this type has more than {} levels", limits::nesting);
  record.hasFlexibleArray |= mayBeFlexible || holdsFlexible;
  record.memberQualifiers |= type->deepQualifiers();
}

void TagChecker::noteLastMember(Record& record, const RecordLayout& layout, Position position) {
  if (layout.bytesSoFar() > limits::objectBytes) {
    fail(position, "this struct is too large: the limit is {} bytes, just under 2 GiB", limits::objectBytes);
  }
  const Member& member = record.members.back();
  auto index = static_cast<uint32_t>(record.members.size() - 1);
  auto addName = [&](std::string_view name) {
    if (!record.memberByName.emplace(name, index).second) fail(position, "there is already a member named '{}'", name);
  };
  if (member.name) return addName(member.name->text);
  if (member.isBitField) return;
  for (const auto& entry : member.type->record->memberByName) addName(entry.first);
}

}  // namespace frontend
