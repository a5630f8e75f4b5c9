#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "frontend/preprocess/expander.h"
#include "frontend/preprocess/headers.h"
#include "frontend/preprocess/lexer.h"
#include "frontend/preprocess/macros.h"
#include "frontend/preprocess/messages.h"
#include "frontend/preprocess/preprocess.h"
#include "frontend/preprocess/writer.h"

namespace frontend::preprocessor {

/// Reads the files and carries out their directives. The text between them goes through the expander to the writer.
class Preprocessor final : private TokenSource {
 public:
  Preprocessor(const Options& options, const PreprocessorSettings& settings, support::Diagnostics& diagnostics,
               Preprocessed& result);

  void run(std::string_view name, std::string_view text);

 private:
  /// An `#if` whose `#endif` has not come yet.
  struct Conditional {
    Token directive;
    bool hasTaken;  ///< One of its groups.
    bool hasElse = false;
    std::string_view guard = {};  ///< The macro, if it is an `#ifndef` that opens the file.
  };
  struct OpenFile {
    FoundFile found;
    Lexer lexer;
    std::vector<Conditional> conditionals = {};
    unsigned linesSeen = 0;  ///< Directives and lines of text.
  };
  struct Directive {
    Token hash;
    Token name;
    Tokens operands;
  };

  // In preprocessor.cpp
  Token next() override;
  bool isAtLeftParen() override;
  std::string valueOf(Builtin builtin, Spot spot) override;
  void readToEnd();
  void readStartingFiles();
  void enter(const FoundFile& found, Spot includedAt);
  void leave();
  void include(const HeaderName& name, bool isNext);
  void include(const FoundFile& found, Origin origin);
  OpenFile& current() { return open_.back(); }

  // In directives.cpp
  bool carryOutDirective(const Token& hash);
  void onDefine(const Directive& directive);
  void onUndef(const Directive& directive);
  void onInclude(const Directive& directive);
  void onLine(const Directive& directive);
  void onMessage(const Directive& directive);
  void onIdent(const Directive& directive);
  void onIf(const Directive& directive);
  void onElse(const Directive& directive);
  void onEndif(const Directive& directive);
  bool takesOtherGroup(const Directive& directive);
  bool holds(const Directive& directive);
  void skipGroup();
  bool startsWithMacroName(const Directive& directive);
  void expectEnd(const Directive& directive, TokenSpan rest);

  // In pragmas.cpp
  void onPragma(const Directive& directive);
  void readPragmaOperator(const Token& keyword);
  bool obeyPragma(const Directive& directive);
  bool obeyGccPragma(const Token& name, TokenSpan operands);

  const Options& options_;
  const PreprocessorSettings& settings_;
  Preprocessed& result_;
  Origins& origins_ = result_.origins;
  Messages messages_;
  MacroTable macros_{messages_};
  Headers headers_;
  Expander expander_;
  Writer writer_;

  File mainFile_;
  std::deque<OpenFile> open_;
  size_t outermost_ = 0;  ///< How many files are open when the one that readToEnd() reads is the current one.
  std::unordered_set<std::string_view> poisoned_;
  size_t inclusions_ = 0;
  size_t includedBytes_ = 0;
  unsigned counter_ = 0;
};

}  // namespace frontend::preprocessor
