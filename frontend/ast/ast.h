#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "frontend/ast/symbol.h"

namespace ir {
struct InlineAssembly;
}

/// The syntax tree. The parser builds it as written; the checker then fills in types, symbols and constant
/// values, and makes every implicit conversion a node, so that IR generation has no rules of C left to apply.
namespace frontend {

struct Declaration;
struct Initializer;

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
  MatrixProduct,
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
  String,           ///< `text` is its bytes, and `type` at first that of one element. The checker gives it a `symbol`.
  Name,             ///< `name`, `symbol`
  Unary,            ///< op left
  AddressOf,        ///< &left
  Dereference,      ///< *left
  Binary,           ///< left op right
  Logical,          ///< left && right, left || right
  Comma,            ///< left, right
  Conditional,      ///< condition ? left : right. The checker supplies a `left` that was left out.
  Assign,           ///< left = right, or left op= right, computed in `operationType`
  PreIncrement,     ///< ++left or --left. The checker gives it the parts of `left op= 1`.
  PostIncrement,    ///< Likewise, but its value is the old one.
  Index,            ///< left[right]
  Member,           ///< left.name, which is at byte `offset`; `p->name` is `(*p).name`
  RealPart,         ///< __real__ left. The checker makes a Member of it, and of the next.
  ImaginaryPart,    ///< __imag__ left
  MakeComplex,      ///< The complex number with the parts `left` and `right`.
  Call,             ///< left(arguments), with the `name` of a function that is called by name
  Builtin,          ///< builtin(arguments)
  Cast,             ///< (typeName) left
  Convert,          ///< An implicit conversion of `left`.
  Decay,            ///< The array or function `left` as a pointer.
  SizeOf,           ///< Of `left` or of `typeName`.
  AlignOf,          ///< Likewise.
  OffsetOf,         ///< Of `left`, whose members and subscripts start from a Cast of 0 to a pointer.
  TypesCompatible,  ///< Whether the `typeName` of the two `arguments` are.
  Generic,          ///< The one of `arguments` that suits `left`.
  Association,      ///< typeName: left, or without a type, default: left
  CompoundLiteral,  ///< (typeName){initializer}. The checker gives it a `symbol`.
  Statements,       ///< ({ body }). Unless it is void, its value is that of the last statement.
  LabelAddress,     ///< &&name
  VaArg,            ///< The next `typeName` from the va_list that `left` points to.
};

/// The builtins that reach IR generation, with their arguments. The checker rewrites all others.
enum class Builtin : uint8_t {
  None,
  VaStart,        ///< (pointer to a va_list)
  Allocate,       ///< (bytes)
  LeadingZeros,   ///< This and the next five take one integer of 32 or 64 bits.
  TrailingZeros,  //
  OneBits,        //
  FirstOneBit,    //
  SignBits,       //
  ByteSwap,       //
  Absolute,       ///< (floating value)
  SignBit,        ///< (floating value)
  Expect,         ///< (value, the constant that it is likely to be)
  Unreachable,
  Trap,
  Prefetch,  ///< (pointer)
  FrameAddress,
  ReturnAddress,
  Overflow,  ///< (left, right, pointer to the result), by `op`

  // The first argument of these points to the object. `ordering` is set.
  AtomicLoad,
  AtomicStore,            ///< (pointer, value)
  AtomicExchange,         ///< (pointer, value)
  AtomicCompareExchange,  ///< (pointer, pointer to the expected value, new value)
  AtomicFetchOld,         ///< (pointer, operand), by `op`; Complement stands for "not and"
  AtomicFetchNew,         ///< Likewise.
  Fence,                  ///< No arguments.
};

/// As C numbers them.
enum class MemoryOrder : uint8_t { Relaxed, Consume, Acquire, Release, AcquireRelease, Sequential };

struct Expr {
  ExprKind kind = ExprKind::Number;
  Operator op = Operator::None;
  Builtin builtin = Builtin::None;
  MemoryOrder ordering = MemoryOrder::Sequential;
  bool isParenthesized = false;
  bool isTrailing = false;  ///< A Member that ends its struct, which C programs treat as open-ended.
  bool isArrow = false;     ///< A Dereference that was written as `->`.
  bool isLvalue = false;    ///< Designates an object, which is read wherever a value is needed.
  bool isConstant = false;  ///< Has the value `bits`, and need not be evaluated. Never so for a complex number.
  bool hasEffects = false;  ///< Contains a call or an assignment.
  bool isCopied = false;    ///< A constant array as an argument, where the function may write it and so gets a copy.
  Position position = 0;
  uint32_t height = 1;
  const Type* type = nullptr;
  Expr* left = nullptr;
  Expr* right = nullptr;
  Expr* condition = nullptr;
  uint64_t offset = 0;
  const Name* name = nullptr;
  Symbol* symbol = nullptr;
  const Member* member = nullptr;
  const Type* operationType = nullptr;
  Declaration* typeName = nullptr;
  Initializer* initializer = nullptr;
  Stmt* body = nullptr;
  std::span<Expr*> arguments{};
  std::string_view text{};
  Bits bits = 0;

  bool isBitField() const { return member && member->isBitField; }
};

/// `[index]`, `[index ... last]` or `.name`.
struct Designator {
  Position position = 0;
  Expr* index = nullptr;
  Expr* last = nullptr;
  const Name* name = nullptr;
};

/// An expression, or a list in braces.
struct Initializer {
  Position position = 0;
  Position trailingComma = 0;  ///< 0 if there is none.
  bool isChecked = false;      ///< Its `value` is; a range of elements comes back to it for each.
  Expr* value = nullptr;
  std::span<Initializer> items{};
  std::span<Designator> designators{};
};

/// One entry of `__attribute__((...))`.
struct Attribute {
  Position position = 0;
  const Name* name = nullptr;
  std::span<Expr*> arguments{};
};

struct Enumerator {
  Position position = 0;
  const Name* name = nullptr;
  Expr* value = nullptr;
  std::span<Attribute> attributes{};
};

enum class TagKind : uint8_t { Struct, Union, Enum };

/// `struct name {...}`, with the name or the body perhaps left out; likewise a union or an enum.
struct TagSpecifier {
  TagKind kind = TagKind::Struct;
  bool hasBody = false;
  Position position = 0;
  Position end = 0;
  const Name* name = nullptr;
  std::span<Declaration*> members{};
  std::span<Enumerator> enumerators{};
  std::span<Attribute> attributes{};
  const Type* type = nullptr;  ///< The checker sets it.
};

enum class Storage : uint8_t { None, Typedef, Extern, Static, Auto, Register };

/// The part of a declaration that all its declarators share.
struct Specifiers {
  /// How the type is given.
  enum class Form : uint8_t {
    Missing,
    Basic,    ///< `basic`, and `isComplex`
    Typedef,  ///< `typedefName`
    Tag,      ///< `tag`
    TypeOf,   ///< typeof(typeName) or typeof(example)
    Atomic,   ///< _Atomic(typeName)
    Deduced,  ///< __auto_type
  };

  Position position = 0;
  Form form = Form::Missing;
  Storage storage = Storage::None;
  Qualifiers qualifiers = 0;
  bool isThreadLocal = false;
  bool isInline = false;
  bool isNoReturn = false;
  bool isComplex = false;
  TypeKind basic = TypeKind::Int;
  const Name* typedefName = nullptr;
  TagSpecifier* tag = nullptr;
  Declaration* typeName = nullptr;
  Expr* example = nullptr;
  std::span<Expr*> alignments{};
  std::span<Attribute> attributes{};
};

/// A name that stands alone: a parameter of an old-style function, or a local label.
struct Mention {
  Position position = 0;
  const Name* name = nullptr;
};

/// One step from a type to a pointer to it, an array of it, or a function that returns it.
struct Derivation {
  TypeKind kind = TypeKind::Pointer;
  Position position = 0;
  Qualifiers qualifiers = 0;
  bool hasStatic = false;  ///< `[static 4]`
  bool hasStar = false;    ///< `[*]`
  bool isVariadic = false;
  Expr* length = nullptr;
  std::span<Declaration*> parameters{};
  std::span<Mention> oldStyleNames{};
  std::span<Attribute> attributes{};  ///< Of a pointer: those about what it points to, as in `int (ATTRIBUTE *p)`.
};

struct Declarator {
  Position position = 0;
  const Name* name = nullptr;
  std::span<Derivation> derivations{};  ///< In the order in which they apply to the specifiers' type.
  std::span<Attribute> attributes{};
  std::string_view assemblerName{};
  Expr* width = nullptr;  ///< Of a bit-field.
  Initializer* initializer = nullptr;
  // The checker sets these.
  Symbol* symbol = nullptr;
  std::span<Expr*> sizes{};  ///< Compute the sizes of the variable-length arrays in its type.
};

/// Also a function definition, a static assertion, or assembly outside any function. A parameter or a type name has
/// exactly one declarator.
struct Declaration {
  Specifiers specifiers;
  std::span<Declarator> declarators{};
  std::span<Declaration*> oldStyleParameters{};
  Stmt* body = nullptr;
  Expr* assertion = nullptr;
  bool isAssembly = false;
  std::string_view text{};  ///< The assembly, or the assertion's message.
};

/// `[name] "constraint" (value)`; a clobber has only the string.
struct AssemblyOperand {
  Position position = 0;
  const Name* name = nullptr;
  std::string_view constraint{};
  Expr* value = nullptr;
};

struct AssemblyStatement {
  bool isVolatile = false;
  bool isBasic = false;  ///< It has no colon, so a `%` in it is just that.
  std::string_view text{};
  std::span<AssemblyOperand> outputs{};
  std::span<AssemblyOperand> inputs{};
  std::span<AssemblyOperand> clobbers{};
  const ir::InlineAssembly* checked = nullptr;  ///< With an operand for each output and input, in that order.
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
  Case,         ///< case value: body, or case value ... last: body, or without a value, default: body
  Label,        ///< name: body. Directly in a block, this and a Case have no body.
  LocalLabels,  ///< __label__ names;
  Goto,         ///< goto name; or goto *value;
  Break,
  Continue,
  Return,    ///< return value;
  Assembly,  ///< assembly
};

struct Stmt {
  StmtKind kind = StmtKind::Empty;
  bool hasAttributes = false;  ///< Of a Label, which may then go unused.
  Position position = 0;
  Position end = 0;  ///< Of the last token.
  Expr* value = nullptr;
  Expr* step = nullptr;
  Expr* last = nullptr;
  Stmt* body = nullptr;
  Stmt* otherwise = nullptr;
  Stmt* first = nullptr;
  Declaration* declaration = nullptr;
  AssemblyStatement* assembly = nullptr;
  const Name* name = nullptr;
  JumpLabel* label = nullptr;  ///< The checker sets it, for a Case, a Label, and a Goto with a name.
  std::span<Stmt*> items{};
  std::span<Mention> names{};
};

/// The variable or function that a chain of subscripts starts from, or null.
Symbol* subscriptedSymbol(const Expr& expr);

/// The array variable of which `expr` is one scalar element, as in `a[i][j]`, or null.
Symbol* arrayOfElement(const Expr& expr);

/// The expression that a chain of subscripts starts from.
const Expr& subscriptedRoot(const Expr& expr);

/// The function that a checked call names, or null if it goes through a pointer.
Symbol* directCallee(const Expr& call);

/// The expression as it was written, inside any implicit conversions.
const Expr& withoutConversions(const Expr& expr);

}  // namespace frontend
