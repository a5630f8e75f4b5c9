#include "frontend/index/index.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "frontend/ast/reporter.h"
#include "frontend/index/entities.h"
#include "frontend/parse/parse.h"
#include "frontend/preprocess/lexer.h"
#include "frontend/sema/check.h"
#include "support/errors.h"

namespace frontend {
namespace {

/// A token of the text that was compiled.
struct Word {
  Position position;
  std::string_view text;
};

std::vector<Word> wordsOf(std::string_view text) {
  std::vector<Word> words;
  for (size_t at = 0; (at = text.find_first_not_of(" \t\r\n\f\v", at)) != std::string_view::npos;) {
    std::string_view rest = text.substr(at);
    if (rest.starts_with("//")) {
      at = text.find('\n', at);
    } else if (rest.starts_with("/*")) {
      at = std::min(text.find("*/", at + 2), text.size()) + 2;
    } else {
      words.push_back({static_cast<Position>(at), rest.substr(0, preprocessor::firstToken(rest, false).length)});
      at += words.back().text.size();
    }
  }
  return words;
}

/// The innermost is the one that starts last.
const Entity* boundAt(const Entities::Bindings& bindings, std::string_view name, Position position,
                      bool wantsFunction = false) {
  auto all = bindings.find(name);
  if (all == bindings.end()) return nullptr;
  const Binding* innermost = nullptr;
  for (const Binding& binding : all->second) {
    if (position < binding.from || position > binding.to) continue;
    if (wantsFunction && (!binding.entity || binding.entity->kind != EntityKind::Function)) continue;
    if (!innermost || binding.from >= innermost->from) innermost = &binding;
  }
  return innermost ? innermost->entity : nullptr;
}

/// Takes off pointers, arrays and calls.
const Type* objectOf(const Type* type) {
  while (type->element && !type->enumeration) type = type->element;
  return type;
}

}  // namespace

struct Index::Tables {
  SourceMap map;
  TranslationUnit unit;
  bool isWhole = false;
  Entities entities = {};
  std::vector<Word> words = wordsOf(map.text());

  Tables(const Source& source, const Options& options, const ir::Abi& abi)
      : map(source.name, source.text, source.origins), unit(options, abi) {}

  /// Where the main file spells the word, if it does.
  std::optional<Cursor> cursorOf(const Word& word) const {
    support::Location location = map.locate(word.position);
    if (location.file != 0 || map.isFromMacro(word.position)) return std::nullopt;
    return Cursor{location.line, location.column};
  }

  FilePlace placeOf(Position position) const {
    support::Place place = map.place(position);
    return {std::string(place.file), {place.line, place.column}};
  }

  const Entity* meaningOf(size_t index) const {
    const Word& word = words[index];
    const Word& before = words[index > 0 ? index - 1 : 0];
    bool isUse = before.text == "." || before.text == "->";
    const auto& members = isUse ? entities.memberUses : entities.memberDeclarations;
    if (auto member = members.find(isUse ? before.position : word.position); member != members.end()) {
      auto entity = entities.members.find(member->second);
      return entity != entities.members.end() && entity->second->name == word.text ? entity->second : nullptr;
    }
    if (isUse) return nullptr;
    if (unit.features.cKeywords && (before.text == "struct" || before.text == "union" || before.text == "enum")) {
      return boundAt(entities.tags, word.text, word.position);
    }
    bool isCalled = index + 1 < words.size() && words[index + 1].text == "(";
    return boundAt(entities.names, word.text, word.position, isCalled && unit.features.callsSeePastLocals);
  }

  const Entity* entityAt(Cursor cursor) const {
    for (size_t index = 0; index < words.size(); ++index) {
      std::optional<Cursor> start = cursorOf(words[index]);
      if (!start || start->line != cursor.line || start->column > cursor.column) continue;
      const Entity* entity = cursor.column <= start->column + words[index].text.size() ? meaningOf(index) : nullptr;
      if (entity) return entity;
    }
    return nullptr;
  }

  /// A position just inside the last word before the cursor, which is in the same scopes as the cursor.
  Position positionOf(Cursor cursor) const {
    Position position = 0;
    for (const Word& word : words) {
      support::Location location = map.locate(word.position);
      if (location.file == 0 && Cursor{location.line, location.column} >= cursor) break;
      position = word.position + 1;
    }
    return position;
  }

  std::string declarationOf(const Entity& entity) const {
    if (entity.kind == EntityKind::Tag) {
      bool hasSize = entity.type->isComplete();
      return spell(entity.type) + (hasSize ? fmt::format("  // {} bytes", entity.type->size()) : "");
    }
    std::string text =
        (entity.kind == EntityKind::Typedef ? "typedef " : "") + spell(entity.type, std::string(entity.name));
    const Symbol* symbol = entity.symbol;
    if (entity.kind == EntityKind::Constant) return text + " = " + spellConstant(entity.type, symbol->bits, unit.types);
    bool isFixedNumber = entity.kind == EntityKind::Variable && entity.type->isConst() && entity.type->isReal();
    if (!isFixedNumber || symbol->initial.size() != 1 || symbol->initial.front().expr) return text;
    return text + " = " + spellConstant(entity.type, symbol->initial.front().bits, unit.types);
  }

  Description describe(const Entity& entity) const {
    Description description = {entity.kind, std::string(entity.name), declarationOf(entity)};
    if (entity.isPredeclared) return description;
    description.place = placeOf(entity.position);
    description.end = std::max(placeOf(entity.end).cursor, description.place->cursor);
    return description;
  }
};

Index::Index(const Source& source, const Options& options, const ir::Abi& abi, support::Diagnostics& diagnostics)
    : tables_(std::make_unique<Tables>(source, options, abi)) {
  Reporter reporter(tables_->map, diagnostics);
  // After a syntax error the checker would complain of whatever the broken declaration has.
  support::Diagnostics unheard({.warnings = diagnostics.warningSettings()});
  Reporter silent(tables_->map, unheard);
  try {
    parse(tables_->map, options, tables_->unit, reporter);
    tables_->isWhole = !reporter.hasFailed();
    check(tables_->unit, options, abi, tables_->map, tables_->isWhole ? reporter : silent);
  } catch (const support::ReportedError&) {
    // There were too many errors to go on. What has been checked still serves.
  }
  tables_->entities = findEntities(tables_->unit);
}

Index::~Index() = default;

bool Index::isWhole() const {
  return tables_->isWhole;
}

std::optional<Description> Index::describe(Cursor cursor) const {
  const Entity* entity = tables_->entityAt(cursor);
  return entity ? std::optional(tables_->describe(*entity)) : std::nullopt;
}

std::vector<FilePlace> Index::references(Cursor cursor) const {
  const Entity* entity = tables_->entityAt(cursor);
  std::set<FilePlace> places;  // A macro may repeat its argument.
  for (size_t index = 0; entity && index < tables_->words.size(); ++index) {
    const Word& word = tables_->words[index];
    if (word.text != entity->name || tables_->map.isFromMacro(word.position)) continue;
    if (tables_->meaningOf(index) == entity) places.insert(tables_->placeOf(word.position));
  }
  return {places.begin(), places.end()};
}

std::vector<Description> Index::outline() const {
  std::vector<Description> found;
  for (const Entity& entity : tables_->entities.all) {
    if (!entity.isAtTopLevel || entity.isPredeclared || tables_->map.locate(entity.position).file != 0) continue;
    found.push_back(tables_->describe(entity));
  }
  std::ranges::stable_sort(found, {}, &Description::place);
  return found;
}

std::vector<Description> Index::visibleAt(Cursor cursor) const {
  Position position = tables_->positionOf(cursor);
  std::vector<Description> found;
  for (const auto& [name, bindings] : tables_->entities.names) {
    if (const Entity* entity = boundAt(tables_->entities.names, name, position)) {
      found.push_back(tables_->describe(*entity));
    }
  }
  return found;
}

std::vector<Description> Index::membersAfter(Cursor cursor, const std::vector<std::string>& path) const {
  const Entity* start = boundAt(tables_->entities.names, path.front(), tables_->positionOf(cursor));
  if (!start) return {};
  const Type* type = objectOf(start->type);
  for (size_t step = 1; step < path.size(); ++step) {
    const Member* member = memberNamed(type, path[step]);
    if (!member) return {};
    type = objectOf(member->type);
  }
  if (!type->record) return {};
  std::vector<Description> found;
  for (const auto& [name, index] : type->record->memberByName) {
    found.push_back({EntityKind::Member, std::string(name), spell(memberNamed(type, name)->type, std::string(name))});
  }
  return found;
}

}  // namespace frontend
