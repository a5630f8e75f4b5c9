// Structs, unions and enums.

#include <algorithm>

#include "frontend/ast/limits.h"
#include "frontend/sema/checker.h"

namespace frontend {
namespace {

std::string_view spell(TagKind kind) {
  if (kind == TagKind::Enum) return "enum";
  return kind == TagKind::Union ? "union" : "struct";
}

uint64_t roundUp(uint64_t size, uint64_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

}  // namespace

/// A body, or `struct s;` standing alone, declares the tag in this scope; otherwise an outer one will do.
const Type* Checker::taggedType(const TagSpecifier& specifier, bool standsAlone) {
  Position at = specifier.position;
  const Name* name = specifier.name;
  Tag tag;
  if (name) tag = specifier.hasBody() || standsAlone ? tags_.findInCurrentScope(name) : tags_.find(name);
  if (tag.type && tag.kind != specifier.kind) {
    fail(at, "'{0}' is the tag of '{1} {0}', so it cannot follow '{2}'", name->text, spell(tag.kind),
         spell(specifier.kind));
  }
  if (tag.type && !specifier.hasBody()) return tag.type;
  if (tag.type && (!tag.type->isRecord() || tag.type->isComplete() || tag.type->record->isBeingDefined)) {
    fail(at, "'{} {}' is already defined", spell(tag.kind), name->text);
  }
  if (!tag.type) {
    bool isEnum = specifier.kind == TagKind::Enum;
    tag = {specifier.kind, isEnum ? defineEnum(specifier) : types_.newRecord(name, specifier.kind == TagKind::Union)};
    if (name) tags_.bind(name, tag);
  }
  if (!specifier.members.empty()) defineRecord(specifier, *tag.type->record);
  return tag.type;
}

const Type* Checker::defineEnum(const TagSpecifier& specifier) {
  if (!specifier.hasBody()) fail(specifier.position, "'enum {}' is not defined", specifier.name->text);
  int64_t next = 0;
  bool hasNegative = false;
  for (const Enumerator& enumerator : specifier.enumerators) {
    attempt([&] {
      if (enumerator.value) {
        const Expr* given = value(enumerator.value);
        next = integerConstant(*given, "the value of an enumerator");
        if (next < 0 && !given->type->isSigned()) next = INT64_MAX;
      }
      if (next < INT32_MIN || next > INT32_MAX) fail(enumerator.position, "the value of an enumerator must fit an int");
    });
    next = static_cast<int32_t>(next);
    hasNegative |= next < 0;
    attempt([&] {
      declareUnlinked(Symbol::Kind::Constant, enumerator.name, basic(TypeKind::Int), enumerator.position)->bits = next;
    });
    ++next;
  }
  return types_.newEnum(specifier.name, hasNegative ? TypeKind::Int : TypeKind::UnsignedInt);
}

void Checker::defineRecord(const TagSpecifier& specifier, Record& record) {
  record.isBeingDefined = true;
  for (const Declaration* declaration : specifier.members) attempt([&] { addMembers(record, *declaration); });
  if (record.members.empty() && !reporter_.hasFailed()) {
    reporter_.error(specifier.position, fmt::format("a {} needs a member", spell(specifier.kind)));
  }
  record.size = roundUp(record.size, record.alignment);
  record.isBeingDefined = false;
  record.isComplete = true;
}

void Checker::addMembers(Record& record, const Declaration& declaration) {
  if (declaration.assertion) return checkStaticAssertion(declaration);
  const Specifiers& specifiers = declaration.specifiers;
  requirePlainSpecifiers(specifiers, "a member");
  const Type* base = specifiedType(specifiers);
  if (declaration.declarators.empty()) {
    bool isAnonymous = specifiers.tag && !specifiers.tag->name && base->isRecord();
    if (!isAnonymous) fail(specifiers.position, "this member needs a name");
    addMember(record, {nullptr, base}, specifiers.position, requestedAlignment(specifiers, base));
  }
  for (const Declarator& declarator : declaration.declarators) {
    if (declarator.initializer) fail(declarator.initializer->position, "a member cannot have an initialiser");
    const Type* type = derivedType(base, declarator);
    if (type->isFunction() || declaration.body) fail(declarator.position, "a member cannot be a function");
    addMember(record, {declarator.name, type}, declarator.position, requestedAlignment(specifiers, type));
  }
}

void Checker::addMember(Record& record, Member member, Position position, uint32_t alignment) {
  const Type* type = member.type;
  const Type* inner = type->innermost();
  if (record.hasFlexibleArray && !record.isUnion) fail(position, "nothing may follow an array without a size");
  bool isFlexible = type->isArray() && !type->isComplete() && !record.isUnion && !record.members.empty();
  if (!isFlexible && !type->isComplete()) {
    fail(position, "a member cannot have type '{}', which has no size", spell(type));
  }
  if (type->isRecord() && type->record->hasFlexibleArray) {
    if (!record.isUnion) fail(position, "a struct that ends in an array without a size cannot be a member");
    isFlexible = true;
  }
  record.depth = std::max(record.depth, type->depth + (inner->isRecord() ? inner->record->depth : 0) + 1);
  if (record.depth > limits::nesting) fail(position, "this type has more than {} levels", limits::nesting);

  alignment = std::max(alignment, type->alignment());
  member.offset = record.isUnion ? 0 : roundUp(record.size, alignment);
  if (member.offset + type->size() > limits::objectBytes) {
    fail(position, "this struct is too large: the limit is {} bytes, just under 2 GiB", limits::objectBytes);
  }
  auto index = static_cast<uint32_t>(record.members.size());
  record.members.push_back(member);
  record.size = std::max(record.size, member.offset + type->size());
  record.alignment = std::max(record.alignment, alignment);
  record.hasFlexibleArray |= isFlexible;
  record.memberQualifiers |= type->deepQualifiers();

  auto addName = [&](std::string_view name) {
    if (!record.memberByName.emplace(name, index).second) fail(position, "there is already a member named '{}'", name);
  };
  if (member.name) return addName(member.name->text);
  for (const auto& entry : type->record->memberByName) addName(entry.first);
}

}  // namespace frontend
