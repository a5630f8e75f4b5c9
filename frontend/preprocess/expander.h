#pragma once

#include <optional>
#include <vector>

#include "frontend/preprocess/macros.h"
#include "frontend/preprocess/token.h"

namespace frontend::preprocessor {

/// Where the expander gets the tokens of the program's text.
class TokenSource {
 public:
  virtual ~TokenSource() = default;

  /// Carries out any directives on the way.
  virtual Token next() = 0;
  /// False at a directive and at the end of an included file.
  virtual bool isAtLeftParen() = 0;
  /// The text of `__LINE__` and its like, when used at `spot`.
  virtual std::string valueOf(Builtin builtin, Spot spot) = 0;
};

/// Replaces macros, one token at a time.
///
/// A replacement is pushed on a stack of token lists, and read again before the text that follows. While its list
/// is on the stack a macro is not expanded, which is what ends the recursion of `#define errno errno`.
class Expander {
 public:
  struct Rules {
    bool isAssembly;  ///< `##` may fail to make one token, and then leaves two.
    bool isStrict;    ///< ISO C: in `f()`, the `...` of `f(...)` is given and empty, so `, ## __VA_ARGS__` keeps the
                      ///< comma.
  };

  Expander(TokenSource& source, MacroTable& macros, Origins& origins, Messages& messages, Rules rules)
      : source_(source), macros_(macros), origins_(origins), messages_(messages), rules_(rules) {}

  Token next();
  Token nextUnexpanded();

  /// The token of the program's text that the last token is, or replaces.
  const Token& anchor() const { return anchor_; }

  /// While this lives, the expander reads `tokens` and then gives the end.
  class Input {
   public:
    Input(Expander& expander, TokenSpan tokens, Origin end);
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;
    ~Input();

   private:
    Expander& expander_;
    size_t listsBefore_;
    bool owedSpace_;
  };

  Tokens expandAll(TokenSpan tokens, Origin end);

 private:
  struct List {
    Tokens owned;
    TokenSpan rest;
    Macro* macro;  ///< Null for an Input, which is not left when it runs out.
    Origin end;
  };
  struct Argument {
    Tokens written;
    std::optional<Tokens> expanded;
  };
  struct Call {
    const Macro& macro;
    Token name;
    uint32_t expansion = 0;
    std::vector<Argument> arguments = {};
    bool omitsVariadic = false;
  };

  void dropFinishedLists();
  void dropList();
  bool isAtLeftParen();
  bool expand(Macro& macro, const Token& name);
  Token builtinValue(const Macro& macro, const Token& name);
  bool testFeature(Builtin test, const Token& name);
  void readArguments(Call& call);
  bool checkArgumentCount(Call& call);

  // In substitute.cpp
  Tokens substitute(Call& call, std::span<const Piece> pieces);
  Tokens valueOf(Call& call, std::span<const Piece> pieces, bool isPasted);
  const Tokens& expandedArgument(Call& call, size_t index);
  Token stringify(TokenSpan tokens, Token hash);
  bool paste(Token& left, const Token& right);
  void spend(size_t work, size_t listSize, Origin origin);

  TokenSource& source_;
  MacroTable& macros_;
  Origins& origins_;
  Messages& messages_;
  Rules rules_;
  std::vector<List> lists_;
  Token anchor_;
  bool owesSpace_ = false;  ///< A macro that followed a space has been replaced, so the next token follows one.
  unsigned nesting_ = 0;
  size_t work_ = 0;
};

}  // namespace frontend::preprocessor
