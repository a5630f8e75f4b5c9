#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "frontend/ast/unit.h"
#include "frontend/index/index.h"

namespace frontend {

/// Something that a name stands for.
struct Entity {
  EntityKind kind;
  std::string_view name;
  const Type* type = nullptr;
  const Symbol* symbol = nullptr;
  Position position = 0;  ///< Of its definition, or else of its first declaration.
  Position end = 0;       ///< Of a body's last token; `position` if it has none.
  bool isPredeclared = false;
  bool isAtTopLevel = false;
};

/// The stretch of the text in which a name means an entity, unless a later binding hides it.
struct Binding {
  const Entity* entity;
  Position from;
  Position to;
};

/// All that a file declares. The checker folds and rewrites expressions, so uses are not taken from the tree: a name
/// is looked up among the bindings instead. Only a member's meaning depends on types.
struct Entities {
  using Bindings = std::map<std::string_view, std::vector<Binding>>;

  std::deque<Entity> all;
  Bindings names;
  Bindings tags;
  std::unordered_map<const Member*, const Entity*> members;
  std::unordered_map<Position, const Member*> memberDeclarations;  ///< By the position of the name.
  std::unordered_map<Position, const Member*> memberUses;          ///< By the position of the `.` or `->`.
};

/// The tree may have had errors, and be checked only in part.
Entities findEntities(const TranslationUnit& unit);

/// The member of a struct or union that `.name` means, or null.
const Member* memberNamed(const Type* type, std::string_view name);

}  // namespace frontend
