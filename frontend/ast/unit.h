#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <vector>

#include "frontend/ast/arena.h"
#include "frontend/ast/ast.h"
#include "frontend/ast/dialect.h"
#include "midend/ir/assembly.h"

namespace ir {
class Abi;
}

namespace frontend {

/// Something that pragmas change in the course of a file.
template <typename Value>
class Setting {
 public:
  /// Changes must come in order.
  void change(Position position, Value value) { changes_.emplace_back(position, value); }

  Value at(Position position) const {
    auto after = std::ranges::upper_bound(changes_, position, {}, &std::pair<Position, Value>::first);
    return after == changes_.begin() ? Value() : std::prev(after)->second;
  }

 private:
  std::vector<std::pair<Position, Value>> changes_;
};

struct Pragmas {
  Setting<uint32_t> packing;  ///< The greatest alignment of a member; 0 for no limit.
  Setting<std::optional<Visibility>> visibility;
  std::map<std::string_view, Mention> weakNames;  ///< With the name, if any, that each is an alias of.
  std::map<std::string_view, std::string_view> externalNames;
};

/// The types that C knows without a declaration.
constexpr std::array<std::string_view, 3> builtinTypedefNames = {"__builtin_va_list", "__int128_t", "__uint128_t"};

/// One file's tree, and all that it points to.
struct TranslationUnit {
  TranslationUnit(const Options& options, const ir::Abi& abi);

  Features features;
  Arena arena;
  NameTable names;
  TypeTable types;
  Pragmas pragmas;
  std::vector<Declaration*> declarations;
  std::vector<Symbol*> symbols;  ///< Indexed by id.
  std::deque<ir::InlineAssembly> assemblies;
  uint64_t staticBytes = 0;  ///< Of all its variables with static storage.
};

/// A constant of an arithmetic type. A long double is shown as the nearest double.
std::string spellConstant(const Type* type, Bits bits, const TypeTable& types);

/// The checked tree as text, a node on each line, indented by depth.
std::string dump(const TranslationUnit& unit, const SourceMap& map);

}  // namespace frontend
