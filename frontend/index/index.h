#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "frontend/frontend.h"

namespace frontend {

enum class EntityKind : uint8_t { Variable, Constant, Function, Typedef, Tag, Member, Macro };

/// A place in the main file. Both count from 1, and the column counts bytes.
struct Cursor {
  uint32_t line = 1;
  uint32_t column = 1;

  auto operator<=>(const Cursor&) const = default;  // NOLINT(modernize-use-nullptr)
};

struct FilePlace {
  std::string file;
  Cursor cursor;

  auto operator<=>(const FilePlace&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// What an editor shows of a name.
struct Description {
  EntityKind kind;
  std::string name;
  std::string declaration;              ///< Such as `const int size = 8`.
  std::optional<FilePlace> place = {};  ///< None for what is predeclared.
  Cursor end = {};                      ///< The last token of its body, or else its name.
};

/// Answers an editor's questions about the names in one file.
class Index {
 public:
  /// Parses and checks as compile() does, but goes on after errors with what could be parsed. `source` must outlive it.
  Index(const Source& source, const Options& options, const ir::Abi& abi, support::Diagnostics& diagnostics);
  ~Index();

  /// False if a syntax error has cost the index a function or a declaration.
  bool isWhole() const;

  /// These two are about the name at or just before the cursor.
  std::optional<Description> describe(Cursor cursor) const;
  std::vector<FilePlace> references(Cursor cursor) const;

  /// What the main file declares outside functions, in order.
  std::vector<Description> outline() const;
  /// The ordinary names in scope.
  std::vector<Description> visibleAt(Cursor cursor) const;
  /// For the path `a`, `b`: the members that may follow `a.b.`, through any pointers, subscripts and calls.
  std::vector<Description> membersAfter(Cursor cursor, const std::vector<std::string>& path) const;

 private:
  struct Tables;
  std::unique_ptr<Tables> tables_;
};

}  // namespace frontend
