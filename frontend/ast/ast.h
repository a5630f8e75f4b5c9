#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/ast/arena.h"
#include "frontend/ast/names.h"
#include "frontend/ast/source_map.h"
#include "frontend/ast/type.h"

/// The syntax tree. The parser builds it as written; the checker then fills in types, symbols and constant
/// values, and makes every implicit conversion a node, so that IR generation has no rules of C left to apply.
namespace frontend {

struct Declaration;
struct Expr;
struct Initializer;
struct Stmt;

/// One scalar, or one struct copied whole, of a flattened initialiser.
struct InitialValue {
  uint64_t offset = 0;
  const Type* type = nullptr;
  Expr* expr = nullptr;  ///< Null when the value is the constant `bits`.
  int64_t bits = 0;
};

enum class Linkage : uint8_t { None, Internal, External };

/// What a name stands for. String literals and compound literals are variables without a name.
struct Symbol {
  enum class Kind : uint8_t {
    Variable,
    Function,
    Typedef,
    Constant,  ///< An enumerator, or a scalar `const` of SysY.
    Builtin,   ///< Looks like a function, but the checker rewrites each call.
    Invalid,   ///< Its declaration was wrong or missing; uses draw no further messages.
  };

  Kind kind = Kind::Variable;
  Linkage linkage = Linkage::None;
  const Name* name = nullptr;
  const Type* type = nullptr;
  Position position = 0;
  uint32_t id = 0;
  uint32_t alignment = 1;  ///< From _Alignas; the type may need more.

  Position privateUse = 0;  ///< Where a function first uses something that only this file has, or 0.
  uint32_t looseUses = 0;   ///< Uses of an array other than to read or write one element.

  bool isStatic = false;  ///< Lives as long as the program.
  bool isDefined = false;
  bool hasInitializer = false;
  bool isParameter = false;
  bool isRegister = false;
  bool isLibrary = false;     ///< Predeclared, rather than written in the source.
  bool isInlineOnly = false;  ///< An inline definition, which other files cannot call.
  bool hasInlineHint = false;
  bool isNoReturn = false;
  bool isUsed = false;
  bool isNeeded = false;  ///< Used other than by sizeof.
  bool isBeingInitialized = false;
  bool isUsedInOwnInitializer = false;
  bool hasLabels = false;  ///< A function in which a goto or a switch may skip declarations.

  int64_t bits = 0;                   ///< A Constant's value.
  std::span<InitialValue> initial{};  ///< In order of offset. Whatever they leave out is zero.
  const Expr* string = nullptr;       ///< The string literal that this variable holds.
  std::span<Symbol*> parameters{};
  Stmt* body = nullptr;
};

enum class Operator : uint8_t {
  None,
  Multiply,
  Divide,
  Remainder,
  Add,
  Subtract,
  ShiftLeft,
  ShiftRight,
  Less,
  Greater,
  LessEqual,
  GreaterEqual,
  Equal,
  NotEqual,
  BitAnd,
  BitXor,
  BitOr,
  And,
  Or,
  Plus,
  Negate,
  Not,
  Complement,
};

std::string_view spell(Operator op);

inline bool isComparison(Operator op) {
  return op >= Operator::Less && op <= Operator::NotEqual;
}

inline bool isShift(Operator op) {
  return op == Operator::ShiftLeft || op == Operator::ShiftRight;
}

enum class ExprKind : uint8_t {
  Number,
  Character,
  String,           ///< `text` is its bytes. The checker gives it a `symbol`.
  Name,             ///< `name`, `symbol`
  Unary,            ///< op left
  AddressOf,        ///< &left
  Dereference,      ///< *left
  Binary,           ///< left op right
  Logical,          ///< left && right, left || right
  Comma,            ///< left, right
  Conditional,      ///< condition ? left : right
  Assign,           ///< left = right, or left op= right, computed in `operationType`
  PreIncrement,     ///< ++left or --left. The checker gives it the parts of `left op= 1`.
  PostIncrement,    ///< Likewise, but its value is the old one.
  Index,            ///< left[right]
  Member,           ///< left.name, which is at byte `offset`; `p->name` is `(*p).name`
  Call,             ///< left(arguments), with the `name` of a function that is called by name
  Cast,             ///< (typeName) left
  Convert,          ///< An implicit conversion of `left`.
  Decay,            ///< The array or function `left` as a pointer.
  SizeOf,           ///< Of `left` or of `typeName`.
  AlignOf,          ///< Of `typeName`.
  CompoundLiteral,  ///< (typeName){initializer}. The checker gives it a `symbol`.
  VaStart,          ///< Of the va_list that `left` points to.
  VaArg,            ///< The next `typeName` from the va_list that `left` points to.
};

struct Expr {
  ExprKind kind = ExprKind::Number;
  Operator op = Operator::None;
  bool isParenthesized = false;
  bool isTrailing = false;  ///< A Member that ends its struct, which C programs treat as open-ended.
  bool isArrow = false;     ///< A Dereference that was written as `->`.
  bool isLvalue = false;    ///< Designates an object, which is read wherever a value is needed.
  bool isConstant = false;  ///< Has the value `bits`, and need not be evaluated.
  bool hasEffects = false;  ///< Contains a call or an assignment.
  Position position = 0;
  uint32_t height = 1;
  const Type* type = nullptr;
  Expr* left = nullptr;
  Expr* right = nullptr;
  Expr* condition = nullptr;
  /// As in the IR: the bits of the value, whatever its type, sign-extended to 64.
  int64_t bits = 0;
  uint64_t offset = 0;
  const Name* name = nullptr;
  Symbol* symbol = nullptr;
  const Type* operationType = nullptr;
  Declaration* typeName = nullptr;
  Initializer* initializer = nullptr;
  std::span<Expr*> arguments{};
  std::string_view text{};
};

/// `[index]` or `.name`.
struct Designator {
  Position position = 0;
  Expr* index = nullptr;
  const Name* name = nullptr;
};

/// An expression, or a list in braces.
struct Initializer {
  Position position = 0;
  Position trailingComma = 0;  ///< 0 if there is none.
  Expr* value = nullptr;
  std::span<Initializer> items{};
  std::span<Designator> designators{};
};

struct Enumerator {
  Position position = 0;
  const Name* name = nullptr;
  Expr* value = nullptr;
};

enum class TagKind : uint8_t { Struct, Union, Enum };

/// `struct name {...}`, with the name or the body perhaps left out; likewise a union or an enum.
struct TagSpecifier {
  TagKind kind = TagKind::Struct;
  Position position = 0;
  const Name* name = nullptr;
  std::span<Declaration*> members{};
  std::span<Enumerator> enumerators{};

  bool hasBody() const { return !members.empty() || !enumerators.empty(); }
};

enum class Storage : uint8_t { None, Typedef, Extern, Static, Auto, Register };

/// The part of a declaration that all its declarators share.
struct Specifiers {
  Position position = 0;
  Storage storage = Storage::None;
  Qualifiers qualifiers = 0;
  bool isInline = false;
  bool isNoReturn = false;
  TypeKind basic = TypeKind::Int;  ///< The type, unless one of the next two gives it.
  const Name* typedefName = nullptr;
  TagSpecifier* tag = nullptr;
  std::span<Expr*> alignments{};
};

/// One step from a type to a pointer to it, an array of it, or a function that returns it.
struct Derivation {
  TypeKind kind = TypeKind::Pointer;
  Position position = 0;
  Qualifiers qualifiers = 0;
  bool hasStatic = false;  ///< `[static 4]`
  bool isVariadic = false;
  Expr* length = nullptr;
  std::span<Declaration*> parameters{};
};

struct Declarator {
  Position position = 0;
  const Name* name = nullptr;
  std::span<Derivation> derivations{};  ///< In the order in which they apply to the specifiers' type.
  Initializer* initializer = nullptr;
  Symbol* symbol = nullptr;
};

/// Also a function definition or a static assertion. A parameter or a type name has exactly one declarator.
struct Declaration {
  Specifiers specifiers;
  std::span<Declarator> declarators{};
  Stmt* body = nullptr;
  Expr* assertion = nullptr;
  std::string_view message{};
};

enum class StmtKind : uint8_t {
  Empty,
  Expression,   ///< value;
  Declaration,  ///< declaration
  Block,        ///< { items }
  If,           ///< if (value) body else otherwise
  While,        ///< while (value) body
  DoWhile,      ///< do body while (value);
  For,          ///< for (first; value; step) body
  Switch,       ///< switch (value) body. The checker lists its cases in `items`.
  Case,         ///< case value: body, or without a value, default: body
  Label,        ///< name: body
  Goto,         ///< goto name; The checker sets `target`.
  Break,
  Continue,
  Return,  ///< return value;
};

struct Stmt {
  StmtKind kind = StmtKind::Empty;
  Position position = 0;
  Position end = 0;      ///< Of the last token.
  uint32_t labelId = 0;  ///< Numbers the Cases and Labels of a function from 0.
  Expr* value = nullptr;
  Expr* step = nullptr;
  Stmt* body = nullptr;
  Stmt* otherwise = nullptr;
  Stmt* first = nullptr;
  Stmt* target = nullptr;
  Declaration* declaration = nullptr;
  const Name* name = nullptr;
  std::span<Stmt*> items{};
};

/// One file's tree, and all that it points to.
struct TranslationUnit {
  Arena arena;
  NameTable names;
  TypeTable types;
  std::vector<Declaration*> declarations;
  std::vector<Symbol*> symbols;  ///< Indexed by id.
};

/// The variable or function that a chain of subscripts starts from, or null.
Symbol* subscriptedSymbol(const Expr& expr);

/// The array variable of which `expr` is one scalar element, as in `a[i][j]`, or null.
Symbol* arrayOfElement(const Expr& expr);

/// The checked tree as text, a node on each line, indented by depth.
std::string dump(const TranslationUnit& unit, const SourceMap& map);

}  // namespace frontend
