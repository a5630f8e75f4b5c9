#pragma once

#include <fmt/core.h>

#include <map>
#include <string>
#include <vector>

#include "frontend/ast/ast.h"
#include "frontend/ast/reporter.h"
#include "frontend/frontend.h"

namespace frontend {

/// Resolves names, gives every expression a type, folds constants, and reports what breaks the dialect's rules.
///
/// An error abandons the full expression or the declarator that it is in, and checking goes on with the next.
class Checker {
 public:
  Checker(TranslationUnit& unit, const Options& options, const ir::Abi& abi, const SourceMap& map, Reporter& reporter);

  void checkUnit();

 private:
  friend class InitializerFlattener;

  /// Thrown after an error has been reported, and caught by attempt().
  struct Abandoned {};

  struct Tag {
    TagKind kind = TagKind::Struct;
    const Type* type = nullptr;
  };

  /// Opens a scope for as long as it lives.
  class Scope {
   public:
    explicit Scope(Checker& checker);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    Checker& checker_;
  };

  /// What a parameter list declared. A function's body sees it again.
  struct PrototypeScope {
    std::vector<ScopedTable<Symbol*>::Binding> symbols;
    std::vector<ScopedTable<Tag>::Binding> tags;
    std::vector<Symbol*> parameters;
  };

  struct SwitchState {
    const Type* type = nullptr;  ///< Null if the controlling expression was wrong.
    std::map<int64_t, Stmt*> byValue;
    Stmt* fallback = nullptr;
    std::vector<Stmt*> cases;
  };

  struct FunctionState {
    Symbol* symbol = nullptr;
    unsigned loopDepth = 0;
    SwitchState* innermostSwitch = nullptr;
    std::map<const Name*, Stmt*> labels;
    std::vector<Stmt*> gotos;
    uint32_t labelCount = 0;
    uint64_t localBytes = 0;
  };

  /// What a value is being converted for, in the words of a message.
  struct Purpose {
    std::string_view what;
    unsigned argument = 0;  ///< If not 0, `what` names the function.
  };

  template <typename... Arguments>
  [[noreturn]] void fail(Position position, fmt::format_string<const Arguments&...> format,
                         const Arguments&... values) {
    abandon(position, format, fmt::make_format_args(values...));
  }
  [[noreturn]] void abandon(Position position, fmt::string_view format, fmt::format_args values);
  [[noreturn]] void failWithEarlier(Position position, const std::string& message, const Symbol& earlier);
  [[noreturn]] void failNotSysY(Position position, std::string_view construct, std::string_view advice = {});

  /// Runs `work`, and says whether it got through without an error.
  template <typename Work>
  bool attempt(const Work& work) {
    try {
      work();
      return true;
    } catch (const Abandoned&) {
      return false;
    }
  }

  const Type* basic(TypeKind kind) const { return types_.basic(kind); }

  // checker.cpp
  Symbol* newSymbol(Symbol::Kind kind, const Name* name, const Type* type, Position position);
  void countStorage(const Symbol& variable);
  void requireStackAlignment(uint32_t alignment, Position position);
  void notePrivateUse(Position position);
  [[noreturn]] void failUndeclared(const Expr& use, bool isCalled);

  // end_of_file.cpp
  void finishUnit();
  void checkDefinition(const Symbol& symbol);
  void completeTentative(Symbol& variable);
  void warnIfUnused(const Symbol& symbol);

  // library.cpp
  void declareSysYLibrary();
  void declareBuiltins(const ir::Abi& abi);
  Expr* checkBuiltinCall(Expr* call, const Symbol& builtin);
  void requireArgumentCount(const Expr& call, size_t wanted);
  Expr* checkTimerCall(Expr* call, const Symbol& timer);
  Expr* checkVaStart(Expr* call);
  Expr* checkVaCopy(Expr* call);
  Expr* vaListPointer(Expr* list);
  void checkLibraryName(const Symbol& symbol);

  // sysy_subset.cpp
  void requireSysY(const Expr& expr);
  void requireSysY(const Declaration& declaration, const Declarator& declarator);
  void requireSysYParameter(const Declaration& parameter);
  void requireSysY(const Initializer& list, const Type* type);
  void requireSysYNumber(const Expr& expr);
  Expr* checkSysYArrayArgument(Expr* argument, const Type* parameter, const Symbol* callee, Purpose purpose);

  // declared_types.cpp
  const Type* specifiedType(const Specifiers& specifiers, bool standsAlone = false);
  const Type* qualify(const Type* type, Qualifiers qualifiers, Position position);
  const Type* derivedType(const Type* base, const Declarator& declarator, bool isParameter = false);
  const Type* arrayType(const Type* element, const Derivation& derivation);
  const Type* sizedArray(const Type* element, uint64_t length, Position position);
  const Type* functionType(const Type* result, const Derivation& derivation);
  Symbol* declareParameter(const Declaration& parameter);
  const Type* namedType(const Declaration& typeName);
  void requirePlainSpecifiers(const Specifiers& specifiers, std::string_view what);
  uint32_t requestedAlignment(const Specifiers& specifiers, const Type* type);

  // tagged_types.cpp
  const Type* taggedType(const TagSpecifier& specifier, bool standsAlone);
  const Type* defineEnum(const TagSpecifier& specifier);
  void defineRecord(const TagSpecifier& specifier, Record& record);
  void addMembers(Record& record, const Declaration& declaration);
  void addMember(Record& record, Member member, Position position, uint32_t alignment);

  // declarations.cpp
  void checkDeclaration(Declaration& declaration);
  void checkStaticAssertion(const Declaration& declaration);
  void declare(const Declaration& declaration, Declarator& declarator, const Type* base);
  Symbol* declareTypedef(const Declarator& declarator, const Type* type);
  Symbol* declareFunction(const Declaration& declaration, const Declarator& declarator, const Type* type);
  void checkMain(const Specifiers& specifiers, const Type* type, Position position);
  void declareVariable(const Specifiers& specifiers, Declarator& declarator, const Type* type);
  Symbol* declareUnlinked(Symbol::Kind kind, const Name* name, const Type* type, Position position);
  Symbol* declareLinked(Symbol::Kind kind, const Declarator& declarator, const Type* type, Storage storage);
  void defineVariable(Symbol& variable, const Declarator& declarator);
  void defineFunction(Symbol& function, const Declarator& declarator, Stmt& body);

  // initializers.cpp
  void initialize(Symbol& variable, Initializer& initializer);

  // statements.cpp
  void checkBody(Stmt& body);
  void checkStatement(Stmt& stmt);
  void checkCondition(Expr*& expr);
  void checkDiscarded(Expr*& expr);
  void checkForDeclaration(Stmt& first);
  void checkLoop(Stmt& loop);
  void checkSwitch(Stmt& stmt);
  void checkCase(Stmt& stmt);
  void checkLabel(Stmt& stmt);
  void checkReturn(Stmt& stmt);

  // expressions.cpp
  Expr* check(Expr* expr);
  Expr* checkKind(Expr* expr);
  Expr* checkName(Expr* expr, bool isCalled);
  Expr* checkString(Expr* expr);
  Expr* checkIndex(Expr* expr);
  Expr* checkReversedIndex(Expr* expr);
  static void foldConstantElement(Expr& element);
  Expr* checkMember(Expr* expr);
  Expr* checkCall(Expr* expr);
  void checkArguments(Expr& call, const Type* function, const Symbol* callee);
  Expr* checkSizeOf(Expr* expr);
  Expr* checkCompoundLiteral(Expr* expr);
  Expr* checkVaArg(Expr* expr);

  // operators.cpp
  Expr* checkUnary(Expr* expr);
  Expr* checkAddressOf(Expr* expr);
  Expr* checkDereference(Expr* expr);
  Expr* checkBinary(Expr* expr);
  Expr* checkPointerArithmetic(Expr* expr);
  Expr* checkPointerComparison(Expr* expr);
  void requireOperands(const Expr& expr, const Type* left, const Type* right);
  void requireSteppable(const Type* pointer, Position position);
  Expr* checkConditional(Expr* expr);
  const Type* commonPointerType(const Expr& left, const Expr& right);
  Expr* checkAssignment(Expr* expr);
  void requireModifiable(const Expr& target, const Expr& assignment);

  // conversions.cpp
  Expr* value(Expr* expr) { return asValue(check(expr)); }
  Expr* asValue(Expr* checked);
  Expr* decayed(Expr* checked);
  Expr* condition(Expr* expr);
  int64_t integerConstant(const Expr& checked, std::string_view what);
  Expr* wrap(ExprKind kind, Expr* operand, const Type* type);
  Expr* newInteger(int64_t number, Position position);
  Expr* convert(Expr* operand, const Type* type);
  Expr* convertAsIfAssigned(Expr* operand, const Type* type, Purpose purpose);
  Expr* checkCast(Expr* expr);
  const Type* promoted(const Type* type) const;
  const Type* commonArithmeticType(const Type* left, const Type* right) const;

  TranslationUnit& unit_;
  TypeTable& types_;
  const Options& options_;
  const SourceMap& map_;
  Reporter& reporter_;
  bool isSysY_;

  ScopedTable<Symbol*> symbols_;
  ScopedTable<Tag> tags_;
  ScopedTable<Symbol*> linked_;  ///< Everything with linkage, whether or not its name is in scope.
  PrototypeScope lastPrototype_;
  FunctionState* function_ = nullptr;
  const Type* vaList_ = nullptr;
  uint64_t staticBytes_ = 0;
  bool isInStaticInitializer_ = false;
  bool isInSizeOf_ = false;
};

}  // namespace frontend
