#include "frontend/parse/tree_builder.h"

namespace frontend {

Initializer TreeBuilder::initializer(const Grammar::InitializerContext& context) {
  if (context.list) return initializerList(*context.list);
  return {.position = positionOf(context), .value = assignment(*context.value)};
}

Initializer TreeBuilder::initializerList(const Grammar::InitializerListContext& context) {
  return {.position = positionOf(context),
          .trailingComma = trailingComma(context.commas, context.items.size()),
          .items = each(context.items, &TreeBuilder::initializerItem)};
}

Initializer TreeBuilder::initializerItem(const Grammar::InitializerItemContext& context) {
  if (context.list) return initializerList(*context.list);
  Position at = positionOf(context);
  if (!context.given) return {.position = at, .value = assignment(*context.value)};

  std::span<Designator> designators = each(context.designators, &TreeBuilder::designator);
  if (context.value) designators = {arena_.make(Designator{.position = at, .name = nameOf(context.start)}), 1};
  bool isOldMember = context.value && context.value->start == context.value->stop && designators[0].name;
  bool isOldIndex = designators.size() == 1 && designators[0].index;
  if (!context.equals && (isOldMember || isOldIndex)) {
    reporter_.pedantic(at, "ISO C writes a designator as '.name =' or '[index] ='");
  } else if (!context.equals) {
    reporter_.error(positionOf(*context.given), "expected '=' before this value");
  }
  Initializer result = initializer(*context.given);
  result.designators = designators;
  return result;
}

Designator TreeBuilder::designator(const Grammar::DesignatorContext& context) {
  Designator result{.position = positionOf(context), .name = nameOf(context.name)};
  if (context.index) result.index = assignment(*context.index);
  if (!context.last) return result;
  reporter_.pedantic(result.position, "ISO C has no ranges in initialisers");
  result.last = assignment(*context.last);
  return result;
}

/// The grammar lets any item after a comma be missing, but only the last may be. Returns that comma's position, or 0.
Position TreeBuilder::trailingComma(const Tokens& commas, size_t itemCount) {
  if (commas.size() < itemCount || commas.empty()) return 0;
  for (size_t index = 1; index < commas.size(); ++index) {
    const Token& comma = ours(commas[index]);
    if (&comma == &ours(commas[index - 1]) + 1) reporter_.error(comma.position, "something is missing before this ','");
  }
  return ours(commas.back()).position;
}

}  // namespace frontend
