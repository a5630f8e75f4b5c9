#include <fmt/core.h>

#include <algorithm>

#include "frontend/parse/tree_builder.h"

namespace frontend {
namespace {

Qualifiers qualifierOf(size_t type) {
  if (type == Grammar::Const) return constQualifier;
  if (type == Grammar::Volatile) return volatileQualifier;
  return type == Grammar::Restrict ? restrictQualifier : 0;
}

Storage storageOf(size_t type) {
  switch (type) {
    case Grammar::Typedef: return Storage::Typedef;
    case Grammar::Extern: return Storage::Extern;
    case Grammar::Static: return Storage::Static;
    case Grammar::Auto: return Storage::Auto;
    case Grammar::Register: return Storage::Register;
    default: return Storage::None;
  }
}

Derivation qualifiedDerivation(TypeKind kind, Position position, const std::vector<antlr4::Token*>& words) {
  Derivation derivation{.kind = kind, .position = position};
  for (const antlr4::Token* word : words) {
    derivation.qualifiers |= qualifierOf(word->getType());
    derivation.hasStatic |= word->getType() == Grammar::Static;
  }
  return derivation;
}

TypeKind unsignedPartner(TypeKind kind) {
  return static_cast<TypeKind>(static_cast<int>(kind) + 1);
}

const Name* nameOf(const antlr4::Token* token) {
  return token ? ours(token).name : nullptr;
}

}  // namespace

Declaration* TreeBuilder::declaration(const Grammar::DeclarationContext& context) {
  Declaration* result = arena_.make(Declaration{.specifiers = {.position = positionOf(context)}});
  if (context.assertion) {
    result->assertion = assignment(*context.assertion);
    result->message = joinStrings(context.message);
    return result;
  }
  result->specifiers = specifiers(*context.base);
  result->declarators = each(context.items, &TreeBuilder::initDeclarator);
  if (context.body) result->body = block(*context.body);
  return result;
}

Specifiers TreeBuilder::specifiers(const Grammar::SpecifiersContext& context) {
  Specifiers result{.position = positionOf(context), .typedefName = nameOf(context.typedefName)};
  if (context.tag) result.tag = tag(*context.tag);
  if (!context.keywords.empty()) result.basic = basicType(context.keywords);
  std::vector<Expr*> alignments;
  for (const Grammar::ModifierContext* modifier : context.modifiers) {
    addModifier(result, ours(modifier->start));
    if (modifier->value) alignments.push_back(assignment(*modifier->value));
    if (!modifier->type) continue;
    alignments.push_back(
        newExpr({.kind = ExprKind::AlignOf, .position = positionOf(*modifier), .typeName = typeName(*modifier->type)}));
  }
  result.alignments = arena_.copy(alignments);
  return result;
}

void TreeBuilder::addModifier(Specifiers& specifiers, const Token& modifier) {
  specifiers.qualifiers |= qualifierOf(modifier.type);
  specifiers.isInline |= modifier.type == Grammar::Inline;
  specifiers.isNoReturn |= modifier.type == Grammar::Noreturn;
  Storage storage = storageOf(modifier.type);
  if (storage == Storage::None) return;
  if (specifiers.storage != Storage::None) {
    reporter_.error(modifier.position,
                    fmt::format("'{}' is a second storage class; only one is allowed", modifier.text));
  }
  specifiers.storage = storage;
}

TypeKind TreeBuilder::basicType(const std::vector<antlr4::Token*>& keywords) {
  auto count = [&](size_t type) -> size_t { return std::ranges::count(keywords, type, &antlr4::Token::getType); };
  if (keywords.size() == 1) {
    switch (keywords.front()->getType()) {
      case Grammar::Int: return TypeKind::Int;
      case Grammar::Void: return TypeKind::Void;
      case Grammar::Bool: return TypeKind::Bool;
      case Grammar::Char: return TypeKind::Char;
      case Grammar::Float: return TypeKind::Float;
      case Grammar::Double: return TypeKind::Double;
      default: break;
    }
  }
  Position position = ours(keywords.front()).position;
  size_t signs = count(Grammar::Signed) + count(Grammar::Unsigned);
  size_t ints = count(Grammar::Int);
  size_t others = keywords.size() - signs - ints;
  size_t longs = count(Grammar::Long);
  auto withSign = [&](TypeKind kind) { return count(Grammar::Unsigned) > 0 ? unsignedPartner(kind) : kind; };
  if (signs <= 1 && ints <= 1) {
    if (others == 0) return withSign(TypeKind::Int);
    if (others == 1 && count(Grammar::Char) == 1 && ints == 0) return withSign(TypeKind::SignedChar);
    if (others == 1 && count(Grammar::Short) == 1) return withSign(TypeKind::Short);
    if (others == longs && longs <= 2) return withSign(longs == 1 ? TypeKind::Long : TypeKind::LongLong);
  }
  if (keywords.size() == 2 && longs == 1 && count(Grammar::Double) == 1) {
    reporter_.notCoreC(position, "'long double'", "use 'double'");
    return TypeKind::Double;
  }
  std::string words;
  for (const antlr4::Token* keyword : keywords) words += (words.empty() ? "" : " ") + keyword->getText();
  reporter_.error(position, fmt::format("'{}' is not a type", words));
  return TypeKind::Int;
}

TagSpecifier* TreeBuilder::tag(const Grammar::TagSpecifierContext& context) {
  TagSpecifier* result = arena_.make(TagSpecifier{.position = positionOf(context), .name = nameOf(context.name)});
  if (context.start->getType() == Grammar::Union) result->kind = TagKind::Union;
  if (context.start->getType() == Grammar::Enum) result->kind = TagKind::Enum;
  if (context.members) result->members = each(context.members->items, &TreeBuilder::declaration);
  if (context.enumerators) result->enumerators = each(context.enumerators->items, &TreeBuilder::enumerator);
  return result;
}

Enumerator TreeBuilder::enumerator(const Grammar::EnumeratorContext& context) {
  return {positionOf(context), nameOf(context.name), context.value ? assignment(*context.value) : nullptr};
}

/// A declarator reads inside out: `*(*name)[3]` makes a pointer, then an array of it, then a pointer to that.
template <typename Context>
Declarator TreeBuilder::declarator(const Context& context) {
  Declarator result{.position = positionOf(context)};
  std::vector<Derivation> derivations;
  for (const Context* level = &context; level; level = level->inner) {
    for (const Grammar::PointerContext* pointer : level->pointers) {
      derivations.push_back(qualifiedDerivation(TypeKind::Pointer, positionOf(*pointer), pointer->qualifiers));
    }
    for (size_t index = level->suffixes.size(); index-- > 0;) derivations.push_back(suffix(*level->suffixes[index]));
    if (!level->name) continue;
    result.name = nameOf(level->name);
    result.position = ours(level->name).position;
  }
  result.derivations = arena_.copy(derivations);
  return result;
}

Declarator TreeBuilder::initDeclarator(const Grammar::InitDeclaratorContext& context) {
  Declarator result = declarator(*context.target);
  if (context.value) result.initializer = arena_.make(initializer(context.value->value, context.value->list));
  return result;
}

Derivation TreeBuilder::suffix(const Grammar::SuffixContext& context) {
  bool isArray = context.start->getType() == Grammar::LeftBracket;
  Derivation result =
      qualifiedDerivation(isArray ? TypeKind::Array : TypeKind::Function, positionOf(context), context.qualifiers);
  if (context.length) result.length = assignment(*context.length);
  result.parameters = each(context.parameters, &TreeBuilder::parameter);
  result.isVariadic = context.ellipsis != nullptr;
  // Tokens lie in one array, so the ellipsis is last if the parenthesis follows it there.
  if (context.ellipsis && &ours(context.ellipsis) + 1 != &ours(context.stop)) {
    reporter_.error(ours(context.ellipsis).position, "'...' must come after all the parameters");
  }
  return result;
}

Declaration* TreeBuilder::single(const Grammar::SpecifiersContext& base, const Grammar::OpenDeclaratorContext& target) {
  Declaration* result = arena_.make(Declaration{.specifiers = specifiers(base)});
  result->declarators = {arena_.make(declarator(target)), 1};
  if (!result->declarators[0].name) result->declarators[0].position = positionOf(base);
  return result;
}

Declaration* TreeBuilder::parameter(const Grammar::ParameterContext& context) {
  return single(*context.base, *context.target);
}

Declaration* TreeBuilder::typeName(const Grammar::TypeNameContext& context) {
  return single(*context.base, *context.target);
}

Initializer TreeBuilder::initializer(const Grammar::AssignmentContext* value,
                                     const Grammar::InitializerListContext* list) {
  if (value) return {.position = positionOf(*value), .value = assignment(*value)};
  return {.position = positionOf(*list),
          .trailingComma = list->trailingComma ? ours(list->trailingComma).position : 0,
          .items = each(list->items, &TreeBuilder::initializerItem)};
}

Initializer TreeBuilder::initializerItem(const Grammar::InitializerItemContext& context) {
  std::span<Designator> designators = each(context.designators, &TreeBuilder::designator);
  Initializer result = initializer(context.value, context.list);
  result.designators = designators;
  return result;
}

Designator TreeBuilder::designator(const Grammar::DesignatorContext& context) {
  return {positionOf(context), context.index ? assignment(*context.index) : nullptr, nameOf(context.name)};
}

}  // namespace frontend
