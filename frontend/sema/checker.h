#pragma once

#include <fmt/core.h>

#include "frontend/ast/reporter.h"
#include "frontend/ast/unit.h"

namespace frontend {

class AttributeChecker;
class Conversions;
class DeclarationChecker;
class ExpressionChecker;
class JumpChecker;
class Predeclared;
class Scopes;
class StatementChecker;
class TypeChecker;
class ConstantArguments;

using support::Warning;

/// What the checkers of one file share. C's declarations, types, expressions and statements all nest in one another,
/// so each checker can reach the others from here.
struct CheckContext {
  TranslationUnit& unit;
  const Options& options;
  const ir::Abi& abi;
  SourceMap& map;
  Reporter& reporter;

  Symbol* function = nullptr;  ///< The one whose body is being checked.
  bool isInStaticInitializer = false;
  bool isUnevaluated = false;  ///< Inside sizeof or its like.

  Scopes* scopes = nullptr;
  Predeclared* predeclared = nullptr;
  TypeChecker* types = nullptr;
  AttributeChecker* attributes = nullptr;
  DeclarationChecker* declarations = nullptr;
  Conversions* conversions = nullptr;
  ExpressionChecker* expressions = nullptr;
  StatementChecker* statements = nullptr;
  JumpChecker* jumps = nullptr;  ///< Null outside a function.
  ConstantArguments* constantArguments = nullptr;
};

/// Gives a variable another value for as long as it lives.
template <typename T>
class Override {
 public:
  Override(T& variable, std::type_identity_t<T> value) : variable_(variable), outer_(variable) { variable = value; }
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override() { variable_ = outer_; }

 private:
  T& variable_;
  T outer_;
};

/// The base of each class that checks one part of the language. One that keeps no state is made where it is needed.
///
/// An error abandons the full expression or the declarator that it is in, and checking goes on with the next.
class Checker {
 public:
  explicit Checker(CheckContext& context)
      : context_(context),
        arena_(context.unit.arena),
        types_(context.unit.types),
        features_(context.unit.features),
        reporter_(context.reporter) {}

 protected:
  /// Thrown after an error has been reported, and caught by attempt().
  struct Abandoned {};

  template <typename... Arguments>
  using Format = fmt::format_string<const Arguments&...>;

  template <typename... Arguments>
  [[noreturn]] void fail(Position position, Format<Arguments...> format, const Arguments&... values) const {
    abandon(position, format, fmt::make_format_args(values...));
  }
  [[noreturn]] void failWithEarlier(Position position, const std::string& message, const Symbol& earlier) const;
  [[noreturn]] void failNotSysY(Position position, Feature feature, std::string_view construct,
                                std::string_view advice = {}) const;

  template <typename... Arguments>
  void warn(Warning warning, Position position, Format<Arguments...> format, const Arguments&... values) const {
    reporter_.warning(warning, position, fmt::vformat(format, fmt::make_format_args(values...)));
  }
  /// Notes the use of one of gcc's extensions, for -pedantic.
  void extension(Position position, std::string_view what) const;

  /// Runs `work`, and says whether it got through without an error.
  template <typename Work>
  static bool attempt(const Work& work) {
    try {
      work();
      return true;
    } catch (const Abandoned&) {
      return false;
    }
  }

  const Type* basic(TypeKind kind) const { return types_.basic(kind); }

  Scopes& scopes() const { return *context_.scopes; }
  Predeclared& predeclared() const { return *context_.predeclared; }
  TypeChecker& declaredTypes() const { return *context_.types; }
  AttributeChecker& attributes() const { return *context_.attributes; }
  DeclarationChecker& declarations() const { return *context_.declarations; }
  Conversions& conversions() const { return *context_.conversions; }
  ExpressionChecker& expressions() const { return *context_.expressions; }
  StatementChecker& statements() const { return *context_.statements; }
  JumpChecker& jumps() const { return *context_.jumps; }

  CheckContext& context_;
  Arena& arena_;
  TypeTable& types_;
  const Features& features_;
  Reporter& reporter_;

 private:
  [[noreturn]] void abandon(Position position, fmt::string_view format, fmt::format_args values) const;
};

}  // namespace frontend
