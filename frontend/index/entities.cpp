#include "frontend/index/entities.h"

#include <optional>
#include <unordered_set>

namespace frontend {
namespace {

constexpr Position endOfFile = UINT32_MAX;

std::optional<EntityKind> kindOf(const Symbol& symbol) {
  switch (symbol.kind) {
    case Symbol::Kind::Variable: return EntityKind::Variable;
    case Symbol::Kind::Function: return EntityKind::Function;
    case Symbol::Kind::Typedef: return EntityKind::Typedef;
    case Symbol::Kind::Constant: return EntityKind::Constant;
    default: return std::nullopt;
  }
}

/// Each function takes the position at which the enclosing scope ends.
class Walker {
 public:
  Entities run(const TranslationUnit& unit) {
    for (const Symbol* symbol : unit.symbols) {
      if (!symbol->isLibrary) continue;
      if (Entity* entity = bind(symbol, 0, endOfFile)) entity->isPredeclared = true;
    }
    for (const Declaration* declared : unit.declarations) declaration(declared, endOfFile);
    return std::move(found_);
  }

 private:
  Entity* bind(const Symbol* symbol, Position from, Position to) {
    std::optional<EntityKind> kind = symbol && symbol->name && symbol->type ? kindOf(*symbol) : std::nullopt;
    if (!kind) return nullptr;
    Entity*& entity = known_[symbol];
    if (!entity) entity = &found_.all.emplace_back(Entity{*kind, symbol->name->text, symbol->type, symbol, from, from});
    entity->isAtTopLevel |= to == endOfFile;
    found_.names[entity->name].push_back({entity, from, to});
    return entity;
  }

  void declaration(const Declaration* declared, Position to) {
    if (!declared) return;
    specifiers(declared->specifiers, to);
    expression(declared->assertion, to);
    for (const Declarator& one : declared->declarators) {
      Entity* entity = bind(one.symbol, one.position, to);
      for (const Derivation& step : one.derivations) derivation(step, to);
      expression(one.width, to);
      initializer(one.initializer, to);
      if (entity && (declared->body || one.initializer)) entity->position = entity->end = one.position;
      if (!entity || !declared->body) continue;
      entity->end = declared->body->end;
      for (const Symbol* parameter : one.symbol->parameters) bind(parameter, parameter->position, entity->end);
    }
    statement(declared->body, to);
  }

  void derivation(const Derivation& step, Position to) {
    expression(step.length, to);
    for (const Declaration* parameter : step.parameters) {
      const Declarator& one = parameter->declarators.front();
      declaration(parameter, one.position);
      // In a prototype the name means nothing, but it is no use of an outer one either.
      if (one.name) found_.names[one.name->text].push_back({nullptr, one.position, one.position});
    }
  }

  void specifiers(const Specifiers& given, Position to) {
    declaration(given.typeName, to);
    expression(given.example, to);
    for (const Expr* alignment : given.alignments) expression(alignment, to);
    if (given.tag && given.tag->type) tag(*given.tag, to);
  }

  void tag(const TagSpecifier& given, Position to) {
    const Type* type = given.type->unqualified;
    if (given.name) {
      Entity*& entity = known_[type];
      if (!entity) {
        entity = &found_.all.emplace_back(Entity{EntityKind::Tag, given.name->text, type, nullptr, given.position});
        entity->isAtTopLevel = to == endOfFile;
        found_.tags[entity->name].push_back({entity, given.position, to});
      }
      if (given.hasBody) entity->position = given.position;
      entity->end = given.hasBody ? given.end : std::max(entity->end, entity->position);
    }
    for (const Declaration* declared : given.members) {
      declaration(declared, to);
      for (const Declarator& one : declared->declarators) member(type, one);
    }
    for (const Enumerator& enumerator : given.enumerators) expression(enumerator.value, to);
    if (!given.hasBody || !type->enumeration) return;
    for (const Symbol* enumerator : type->enumeration->enumerators) bind(enumerator, enumerator->position, to);
  }

  void member(const Type* record, const Declarator& one) {
    const Member* named = one.name ? memberNamed(record, one.name->text) : nullptr;
    if (!named) return;
    found_.memberDeclarations[one.position] = named;
    found_.members[named] = &found_.all.emplace_back(
        Entity{EntityKind::Member, one.name->text, named->type, nullptr, one.position, one.position});
  }

  void initializer(const Initializer* given, Position to) {
    if (!given) return;
    expression(given->value, to);
    for (const Initializer& item : given->items) initializer(&item, to);
  }

  void statement(const Stmt* stmt, Position to) {
    if (!stmt) return;
    if (stmt->kind == StmtKind::Block || stmt->kind == StmtKind::For) to = stmt->end;
    declaration(stmt->declaration, to);
    for (const Stmt* child : {stmt->first, stmt->body, stmt->otherwise}) statement(child, to);
    for (const Expr* child : {stmt->value, stmt->last, stmt->step}) expression(child, to);
    if (stmt->kind != StmtKind::Block) return;
    for (const Stmt* item : stmt->items) statement(item, to);
  }

  void expression(const Expr* expr, Position to) {
    if (!expr || !visited_.insert(expr).second) return;  // The checker lets nodes share their operands.
    if (expr->kind == ExprKind::Member && expr->member && expr->member->name) {
      found_.memberUses[expr->position] = expr->member;
    }
    for (const Expr* child : {expr->condition, expr->left, expr->right}) expression(child, to);
    for (const Expr* argument : expr->arguments) expression(argument, to);
    declaration(expr->typeName, to);
    initializer(expr->initializer, to);
    statement(expr->body, to);
  }

  Entities found_;
  std::unordered_map<const void*, Entity*> known_;  ///< By symbol, or by a tag's type.
  std::unordered_set<const Expr*> visited_;
};

}  // namespace

Entities findEntities(const TranslationUnit& unit) {
  return Walker().run(unit);
}

const Member* memberNamed(const Type* type, std::string_view name) {
  while (type->record) {
    auto index = type->record->memberByName.find(name);
    if (index == type->record->memberByName.end()) break;
    const Member& member = type->record->members[index->second];
    if (member.name) return &member;
    type = member.type;
  }
  return nullptr;
}

}  // namespace frontend
