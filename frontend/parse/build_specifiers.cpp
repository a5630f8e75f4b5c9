#include <fmt/core.h>

#include <algorithm>

#include "frontend/parse/tree_builder.h"

namespace frontend {
namespace {

using Form = Specifiers::Form;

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

/// What a keyword of a basic type means when it stands alone.
std::optional<TypeKind> kindOfKeyword(size_t type) {
  switch (type) {
    case Grammar::Int:
    case Grammar::Signed: return TypeKind::Int;
    case Grammar::Unsigned: return TypeKind::UnsignedInt;
    case Grammar::Void: return TypeKind::Void;
    case Grammar::Bool: return TypeKind::Bool;
    case Grammar::Char: return TypeKind::Char;
    case Grammar::Short: return TypeKind::Short;
    case Grammar::Long: return TypeKind::Long;
    case Grammar::Int128: return TypeKind::Int128;
    case Grammar::Float: return TypeKind::Float;
    case Grammar::Double:
    case Grammar::Complex: return TypeKind::Double;
    default: return std::nullopt;
  }
}

std::optional<TypeKind> kindOfKeywords(const std::vector<antlr4::Token*>& keywords) {
  if (keywords.size() == 1) return kindOfKeyword(keywords.front()->getType());
  auto count = [&](size_t type) -> size_t { return std::ranges::count(keywords, type, &antlr4::Token::getType); };
  size_t signs = count(Grammar::Signed) + count(Grammar::Unsigned);
  size_t ints = count(Grammar::Int);
  size_t others = keywords.size() - signs - ints;
  size_t longs = count(Grammar::Long);
  auto withSign = [&](TypeKind kind) {
    return static_cast<TypeKind>(static_cast<int>(kind) + count(Grammar::Unsigned));
  };
  if (keywords.size() == 2 && longs == 1 && count(Grammar::Double) == 1) return TypeKind::LongDouble;
  if (signs > 1 || ints > 1) return std::nullopt;
  if (others == 0) return withSign(TypeKind::Int);
  if (others == longs && longs <= 2) return withSign(longs == 1 ? TypeKind::Long : TypeKind::LongLong);
  if (others == 1 && count(Grammar::Short) == 1) return withSign(TypeKind::Short);
  if (others == 1 && count(Grammar::Char) == 1 && ints == 0) return withSign(TypeKind::SignedChar);
  if (others == 1 && count(Grammar::Int128) == 1 && ints == 0) return withSign(TypeKind::Int128);
  return std::nullopt;
}

/// Takes out the attributes that directly follow the body of a struct, union or enum, which are about that type.
std::vector<Grammar::AttributeContext*> takeTrailing(std::vector<Grammar::AttributeContext*>& attributes,
                                                     const Grammar::TagSpecifierContext& tag) {
  std::vector<Grammar::AttributeContext*> trailing;
  if (!tag.members && !tag.enumerators) return trailing;
  const Token* last = &ours(tag.stop);
  std::erase_if(attributes, [&](Grammar::AttributeContext* attribute) {
    if (&ours(attribute->start) != last + 1) return false;  // Tokens lie in one array.
    last = &ours(attribute->stop);
    trailing.push_back(attribute);
    return true;
  });
  return trailing;
}

}  // namespace

bool namesType(const Grammar::SpecifierContext& specifier) {
  size_t first = specifier.start->getType();
  return kindOfKeyword(first) || specifier.tag || first == Grammar::TypedefName || first == Grammar::Typeof ||
         first == Grammar::AutoType || (first == Grammar::Atomic && specifier.type);
}

Qualifiers TreeBuilder::qualifierOf(size_t type) {
  switch (type) {
    case Grammar::Const: return constQualifier;
    case Grammar::Volatile: return volatileQualifier;
    case Grammar::Restrict: return restrictQualifier;
    case Grammar::Atomic: return atomicQualifier;
    case Grammar::Tensor: return tensorQualifier;
    default: return 0;
  }
}

Specifiers TreeBuilder::specifiers(const Grammar::SpecifiersContext& context) {
  Specifiers result = specifiers(context.items, context.attributes);
  result.position = positionOf(context);
  return result;
}

Specifiers TreeBuilder::specifiers(const std::vector<Grammar::SpecifierContext*>& items,
                                   const AttributeContexts& attributeContexts) {
  Specifiers result;
  AttributeContexts own = attributeContexts;
  Tokens keywords;
  std::vector<Expr*> alignments;
  for (const Grammar::SpecifierContext* item : items) {
    const Token& first = ours(item->start);
    bool isKeyword = kindOfKeyword(first.type).has_value();
    if (namesType(*item) && result.form != Form::Missing && !(isKeyword && result.form == Form::Basic)) {
      reporter_.error(first.position, "this is a second type in one declaration; is a ';' missing before it?");
    } else if (isKeyword) {
      result.form = Form::Basic;
      keywords.push_back(item->start);
    } else if (item->tag) {
      result.form = Form::Tag;
      result.tag = tag(*item->tag, takeTrailing(own, *item->tag));
    } else if (namesType(*item)) {
      addNamedType(result, *item);
    } else if (item->value) {
      alignments.push_back(expression(*item->value));
    } else if (item->type) {
      alignments.push_back(
          newExpr({.kind = ExprKind::AlignOf, .position = first.position, .typeName = typeName(*item->type)}));
    } else {
      addModifier(result, first);
    }
  }
  if (!keywords.empty()) setBasicType(result, std::move(keywords));
  result.alignments = arena_.copy(alignments);
  result.attributes = attributes(own);
  return result;
}

void TreeBuilder::addModifier(Specifiers& specifiers, const Token& modifier) {
  specifiers.qualifiers |= qualifierOf(modifier.type);
  specifiers.isThreadLocal |= modifier.type == Grammar::ThreadLocal;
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

void TreeBuilder::addNamedType(Specifiers& specifiers, const Grammar::SpecifierContext& context) {
  switch (context.start->getType()) {
    case Grammar::TypedefName: specifiers.form = Form::Typedef; break;
    case Grammar::Typeof: specifiers.form = Form::TypeOf; break;
    case Grammar::Atomic: specifiers.form = Form::Atomic; break;
    default: specifiers.form = Form::Deduced; break;
  }
  specifiers.typedefName = nameOf(context.start);
  if (context.type) specifiers.typeName = typeName(*context.type);
  if (context.value) specifiers.example = expression(*context.value);
}

void TreeBuilder::setBasicType(Specifiers& specifiers, Tokens keywords) {
  Position position = ours(keywords.front()).position;
  Tokens written = keywords;
  auto complex = std::ranges::find(keywords, size_t{Grammar::Complex}, &antlr4::Token::getType);
  specifiers.isComplex = complex != keywords.end();
  if (specifiers.isComplex && keywords.size() > 1) keywords.erase(complex);
  std::optional<TypeKind> kind = kindOfKeywords(keywords);
  bool isInt128 = kind == TypeKind::Int128 || kind == TypeKind::UnsignedInt128;
  if (kind && !(specifiers.isComplex && (isInt128 || kind <= TypeKind::Bool))) {
    specifiers.basic = *kind;
    if (isInt128) reporter_.pedantic(position, "ISO C has no '__int128'");
    if (specifiers.isComplex && kind < TypeKind::Float) reporter_.pedantic(position, "ISO C has no complex integers");
    return;
  }
  std::string words;
  for (const antlr4::Token* keyword : written) words += (words.empty() ? "" : " ") + keyword->getText();
  reporter_.error(position, fmt::format("'{}' is not a type", words));
}

TagSpecifier* TreeBuilder::tag(const Grammar::TagSpecifierContext& context, const AttributeContexts& trailing) {
  TagSpecifier* result = arena_.make(TagSpecifier{.hasBody = context.members || context.enumerators,
                                                  .position = positionOf(context),
                                                  .end = ours(context.stop).position,
                                                  .name = nameOf(context.name)});
  if (context.start->getType() == Grammar::Union) result->kind = TagKind::Union;
  if (context.start->getType() == Grammar::Enum) result->kind = TagKind::Enum;
  if (context.members) {
    result->members = each(context.members->items, &TreeBuilder::member);
    for (antlr4::Token* extra : context.members->extras) {
      reporter_.pedantic(ours(extra).position, "this ';' ends nothing");
    }
  }
  if (context.enumerators) {
    result->enumerators = each(context.enumerators->items, &TreeBuilder::enumerator);
    trailingComma(context.enumerators->commas, result->enumerators.size());
  }
  AttributeContexts all = context.attributes;
  all.insert(all.end(), trailing.begin(), trailing.end());
  result->attributes = attributes(all);
  return result;
}

Enumerator TreeBuilder::enumerator(const Grammar::EnumeratorContext& context) {
  Expr* value = context.value ? assignment(*context.value) : nullptr;
  return {positionOf(context), nameOf(context.name), value, attributes(context.attributes)};
}

std::span<Attribute> TreeBuilder::attributes(const AttributeContexts& contexts) {
  std::vector<Attribute> all;
  for (const Grammar::AttributeContext* context : contexts) {
    for (const Grammar::AttributeItemContext* item : context->items) {
      std::vector<Expr*> arguments;
      if (const antlr4::Token* word = item->word) {
        arguments.push_back(newExpr({.kind = ExprKind::Name, .position = ours(word).position, .name = nameOf(word)}));
      }
      for (const Grammar::AssignmentContext* argument : item->arguments) arguments.push_back(assignment(*argument));
      all.push_back({positionOf(*item), nameOf(item->start), arena_.copy(arguments)});
    }
  }
  return arena_.copy(all);
}

}  // namespace frontend
