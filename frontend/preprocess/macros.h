#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "frontend/preprocess/token.h"

namespace frontend::preprocessor {
class Messages;

/// A macro whose value the preprocessor works out at each use.
enum class Builtin : uint8_t {
  None,
  File,
  FileName,
  BaseFile,
  Line,
  Counter,
  IncludeLevel,
  Date,
  Time,
  Timestamp,
  HasAttribute,
  HasBuiltin,
  Operator,  ///< `_Pragma` and `__has_include`: they count as defined, but others carry them out.
};

/// One element of a macro's replacement, with the `#` before it and the `##` after it.
struct Piece {
  static constexpr uint32_t noParameter = UINT32_MAX;

  Token token;
  uint32_t parameter = noParameter;
  uint32_t optionalPieces = 0;  ///< For `__VA_OPT__`, how many of the pieces that follow are inside it.
  bool isOptional = false;
  bool isStringified = false;
  bool isPasted = false;  ///< With the next piece.
};

struct Macro {
  Token name;
  Builtin builtin = Builtin::None;
  bool isFunction = false;
  bool isVariadic = false;  ///< The last parameter takes the remaining arguments.
  std::vector<std::string_view> parameters;
  Tokens body;  ///< As written.
  std::vector<Piece> pieces;
  bool isBeingExpanded = false;

  /// The `#define` line, without its line end.
  std::string definition() const;
};

/// Reads what follows `#define`. Gives nothing after an error. In assembly, a `#` need not precede a parameter.
std::optional<Macro> parseMacro(TokenSpan line, bool isAssembly, Messages& messages);

class MacroTable {
 public:
  explicit MacroTable(Messages& messages);

  /// Null if there is none. A macro stays valid after it is undefined.
  Macro* find(std::string_view name) const;
  /// Warns if the name had another definition.
  const Macro& define(Macro macro);
  void undefine(const Token& name);

  /// `#pragma push_macro` and `pop_macro`.
  void push(const std::string& name);
  void pop(const std::string& name);

  /// A `#define` line for each macro that has one, sorted.
  std::string definitions() const;

 private:
  Messages& messages_;
  std::deque<Macro> all_;
  std::unordered_map<std::string_view, Macro*> current_;
  std::unordered_map<std::string, std::vector<Macro*>> pushed_;
};

}  // namespace frontend::preprocessor
