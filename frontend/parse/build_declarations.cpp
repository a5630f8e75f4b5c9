#include "frontend/parse/tree_builder.h"

namespace frontend {
namespace {

/// `(__attribute__((x)) *name)` is parsed as a parameter list, although it only groups a declarator.
const Grammar::ParameterContext* asGroupedDeclarator(const Grammar::ParameterListContext* list) {
  bool isGrouping = list && list->items.size() == 1 && list->items.front()->base->items.empty();
  return isGrouping ? list->items.front() : nullptr;
}

template <typename Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

}  // namespace

void TreeBuilder::addExternal(const Grammar::ExternalContext& context) {
  Specifiers none{.position = positionOf(context)};
  if (context.declared) {
    unit_.declarations.push_back(declaration(*context.declared));
  } else if (context.untyped) {
    unit_.declarations.push_back(withDeclarators(none, *context.untyped));
  } else if (!context.assembly.empty()) {
    unit_.declarations.push_back(
        arena_.make(Declaration{.specifiers = none, .isAssembly = true, .text = narrowString(context.assembly)}));
  } else if (unit_.features.prototypes) {
    reporter_.pedantic(none.position, "this ';' ends nothing; remove it");
  } else {
    reporter_.error(none.position, "this ';' ends nothing; remove it");
  }
}

Declaration* TreeBuilder::declaration(const Grammar::DeclarationContext& context) {
  if (context.assertion) return staticAssertion(*context.assertion);
  Specifiers base = specifiers(*context.base);
  return context.items ? withDeclarators(base, *context.items) : arena_.make(Declaration{.specifiers = base});
}

Declaration* TreeBuilder::staticAssertion(const Grammar::StaticAssertionContext& context) {
  if (context.message.empty()) reporter_.pedantic(positionOf(context), "in C17 a static assertion needs a message");
  return arena_.make(Declaration{.specifiers = {.position = positionOf(context)},
                                 .assertion = assignment(*context.value),
                                 .text = context.message.empty() ? "" : string(context.message)->text});
}

Declaration* TreeBuilder::withDeclarators(const Specifiers& base, const Grammar::DeclaratorsContext& context) {
  return arena_.make(Declaration{.specifiers = base,
                                 .declarators = declarators(*context.first, context.rest),
                                 .oldStyleParameters = each(context.oldStyle, &TreeBuilder::oldStyleDeclaration),
                                 .body = context.body ? block(*context.body) : nullptr});
}

Declaration* TreeBuilder::oldStyleDeclaration(const Grammar::OldStyleDeclarationContext& context) {
  Specifiers base = specifiers(context.base, {});
  base.position = positionOf(context);
  return arena_.make(Declaration{.specifiers = base, .declarators = declarators(*context.first, context.rest)});
}

std::span<Declarator> TreeBuilder::declarators(const Grammar::InitDeclaratorContext& first,
                                               const std::vector<Grammar::LaterDeclaratorContext*>& rest) {
  std::span<Declarator> all = arena_.array<Declarator>(1 + rest.size());
  all[0] = initDeclarator(first, {});
  for (size_t index = 0; index < rest.size(); ++index) {
    all[index + 1] = initDeclarator(*rest[index]->item, rest[index]->attributes);
  }
  return all;
}

Declarator TreeBuilder::initDeclarator(const Grammar::InitDeclaratorContext& context, AttributeContexts before) {
  append(before, context.attributes);
  Declarator result = declarator(*context.target, std::move(before));
  if (!context.label.empty()) result.assemblerName = narrowString(context.label);
  if (context.value) result.initializer = arena_.make(initializer(*context.value));
  return result;
}

Declaration* TreeBuilder::member(const Grammar::MemberContext& context) {
  if (context.assertion) return staticAssertion(*context.assertion);
  return arena_.make(Declaration{.specifiers = specifiers(*context.base),
                                 .declarators = each(context.items, &TreeBuilder::memberDeclarator)});
}

Declarator TreeBuilder::memberDeclarator(const Grammar::MemberDeclaratorContext& context) {
  Declarator result = context.target
                          ? declarator(*context.target, context.attributes)
                          : Declarator{.position = positionOf(context), .attributes = attributes(context.attributes)};
  if (context.width) result.width = assignment(*context.width);
  return result;
}

/// A declarator reads inside out: `*(*name)[3]` makes a pointer, then an array of it, then a pointer to that.
template <typename Context>
void TreeBuilder::addLevel(const Context& level, DeclaratorParts& parts) {
  for (const Grammar::PointerContext* pointer : level.pointers) {
    Derivation derivation{.position = positionOf(*pointer)};
    for (const antlr4::Token* word : pointer->qualifiers) derivation.qualifiers |= qualifierOf(word->getType());
    addDerivation(derivation, parts);
    parts.pending = pointer->attributes;
  }
  for (size_t index = level.suffixes.size(); index-- > 0;) addDerivation(suffix(*level.suffixes[index]), parts);
}

/// As in gcc, an attribute inside a declarator is about the declared name, unless a `*` follows it.
void TreeBuilder::addDerivation(Derivation derivation, DeclaratorParts& parts) {
  if (derivation.kind == TypeKind::Pointer) {
    derivation.attributes = attributes(parts.pending);
  } else {
    append(parts.attributes, parts.pending);
  }
  parts.pending.clear();
  parts.derivations.push_back(derivation);
}

Declarator TreeBuilder::finishDeclarator(const antlr4::Token* name, DeclaratorParts& parts) {
  append(parts.attributes, parts.pending);
  return {name ? ours(name).position : 0, nameOf(name), arena_.copy(parts.derivations), attributes(parts.attributes)};
}

Declarator TreeBuilder::declarator(const Grammar::DeclaratorContext& context, AttributeContexts around) {
  DeclaratorParts parts{{}, std::move(around)};
  const antlr4::Token* name = nullptr;
  for (const Grammar::DeclaratorContext* level = &context; level; level = level->inner) {
    addLevel(*level, parts);
    append(parts.pending, level->attributes);
    name = level->name;
  }
  return finishDeclarator(name, parts);
}

Declarator TreeBuilder::openDeclarator(const Grammar::OpenDeclaratorContext& context) {
  DeclaratorParts parts;
  const antlr4::Token* name = nullptr;
  for (const Grammar::OpenDeclaratorContext* level = &context; level;) {
    addLevel(*level, parts);
    append(parts.attributes, level->attributes);
    name = level->name;
    const Grammar::OpenDeclaratorContext* inner = level->inner;
    if (inner && inner->start->getType() == Grammar::RightParen) inner = nullptr;
    if (const Grammar::ParameterContext* grouped = asGroupedDeclarator(level->list)) {
      append(parts.pending, grouped->base->attributes);
      inner = grouped->target;
    }
    if (level->array) addDerivation(brackets(*level->array), parts);
    if (level->open && !inner) addDerivation(parameters(ours(level->open).position, level->list), parts);
    level = inner;
  }
  return finishDeclarator(name, parts);
}

Derivation TreeBuilder::suffix(const Grammar::SuffixContext& context) {
  if (context.array) return brackets(*context.array);
  Derivation result = parameters(positionOf(context), context.list);
  result.oldStyleNames = mentions(context.names);
  return result;
}

Derivation TreeBuilder::brackets(const Grammar::BracketsContext& context) {
  Derivation result{.kind = TypeKind::Array, .position = positionOf(context), .hasStar = context.star != nullptr};
  for (const antlr4::Token* word : context.qualifiers) {
    result.qualifiers |= qualifierOf(word->getType());
    result.hasStatic |= word->getType() == Grammar::Static;
  }
  if (context.length) result.length = assignment(*context.length);
  return result;
}

Derivation TreeBuilder::parameters(Position position, const Grammar::ParameterListContext* list) {
  Derivation result{.kind = TypeKind::Function, .position = position};
  if (!list) return result;
  result.parameters = each(list->items, &TreeBuilder::parameter);
  result.isVariadic = list->ellipsis != nullptr;
  if (list->ellipsis && list->ellipsis != list->stop) {
    reporter_.error(ours(list->ellipsis).position, "'...' must come after all the parameters");
  }
  return result;
}

Declaration* TreeBuilder::single(const Grammar::SpecifiersContext& base, const Grammar::OpenDeclaratorContext& target) {
  Declaration* result = arena_.make(Declaration{.specifiers = specifiers(base)});
  result->declarators = {arena_.make(openDeclarator(target)), 1};
  if (!result->declarators[0].name) result->declarators[0].position = positionOf(base);
  return result;
}

Declaration* TreeBuilder::parameter(const Grammar::ParameterContext& context) {
  return single(*context.base, *context.target);
}

Declaration* TreeBuilder::typeName(const Grammar::TypeNameContext& context) {
  return single(*context.base, *context.target);
}

std::span<Mention> TreeBuilder::mentions(const Tokens& names) {
  std::span<Mention> all = arena_.array<Mention>(names.size());
  for (size_t index = 0; index < names.size(); ++index) {
    all[index] = {ours(names[index]).position, nameOf(names[index])};
  }
  return all;
}

}  // namespace frontend
