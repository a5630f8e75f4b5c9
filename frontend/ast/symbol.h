#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "frontend/ast/source_map.h"
#include "frontend/ast/type.h"
#include "frontend/options.h"

/// What the checker learns about the names of a program.
namespace frontend {

struct Expr;
struct LibraryFunction;
struct Stmt;

/// One real number, pointer or bit-field of a flattened initialiser, or one struct or complex number copied whole.
struct InitialValue {
  uint64_t offset = 0;
  const Type* type = nullptr;
  Expr* expr = nullptr;  ///< Null when the value is the constant `bits`.
  BitField field = {};   ///< Of width 0 for anything but a bit-field.
  Bits bits = 0;

  uint64_t firstBit() const { return 8 * offset + field.shift; }
  uint64_t endBit() const { return firstBit() + (field.width != 0 ? field.width : 8 * type->size()); }
  uint64_t end() const { return (endBit() + 7) / 8; }
};

/// What an attribute without arguments says.
enum class Trait : uint8_t {
  None,
  AlwaysInline,
  Cold,
  Common,
  Const,
  Deprecated,
  GnuInline,
  Hot,
  Malloc,
  NoCommon,
  NoInline,
  NoReturn,
  Opaque,  ///< Callers may assume nothing about it.
  Packed,
  Pure,
  ReturnsTwice,
  Transparent,
  Unused,
  Used,
  WarnUnusedResult,
  Weak,
  WeakReference,
};

/// Which arguments of a function are a format, and the values for it.
struct FormatUse {
  enum class Kind : uint8_t { None, Print, Scan };

  Kind kind = Kind::None;
  uint16_t format = 0;      ///< Counted from 1.
  uint16_t firstValue = 0;  ///< Likewise; 0 if they come in a va_list.
};

/// Whether the text can be the name of a symbol or of a section.
inline bool isAssemblerWord(std::string_view text) {
  auto isSpecial = [](unsigned char byte) { return byte <= ' ' || byte == '"' || byte == '\\' || byte == ','; };
  return !text.empty() && std::ranges::none_of(text, isSpecial);
}

/// What the attributes on all the declarations of something say together.
struct Attributes {
  uint32_t traits = 0;
  uint32_t alignment = 0;
  uint64_t nonNullArguments = 0;  ///< A bit for each.
  std::optional<Visibility> visibility;
  std::optional<uint16_t> constructorPriority;
  std::optional<uint16_t> destructorPriority;
  FormatUse format;
  uint8_t modeBytes = 0;  ///< The size that `mode` gives an integer or floating type.
  bool isModeFloating = false;
  const Name* cleanup = nullptr;
  std::string_view section;
  std::string_view alias;
  std::string_view deprecation;

  bool has(Trait trait) const { return (traits >> static_cast<int>(trait) & 1) != 0; }
  void add(Trait trait) { traits |= 1U << static_cast<int>(trait); }
};

/// A place that a goto or a switch can jump to.
struct JumpLabel {
  const Name* name = nullptr;
  Position position = 0;  ///< Of its first mention, until it is defined.
  uint32_t id = 0;        ///< Numbers the labels of a function from 0. The label's address is one more.
  bool isDefined = false;
  bool isAddressTaken = false;
  /// The first and the last of the jumps to it.
  Position firstSource = UINT32_MAX;
  Position lastSource = 0;
  bool mayBeUnused = false;
};

enum class Linkage : uint8_t { None, Internal, External };

/// What a name stands for. String literals, compound literals and temporaries are variables without a name.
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
  Attributes attributes = {};
  std::string_view assemblerName = {};  ///< From `asm("name")`; for a register variable, its register.

  Position privateUse = 0;  ///< Where a function first uses something that only this file has, or 0.
  uint32_t looseUses = 0;   ///< Uses of an array other than to read or write one element.

  bool isStatic = false;  ///< Lives as long as the program, or its thread.
  bool isThreadLocal = false;
  bool isDefined = false;
  bool hasInitializer = false;
  bool isParameter = false;
  bool isRegister = false;
  bool isTemporary = false;   ///< Made by the checker; it has no declaration.
  bool isLibrary = false;     ///< Predeclared, rather than written in the source.
  bool isImplicit = false;    ///< A function that has been declared only by a call.
  bool isInlineOnly = false;  ///< Its body serves this file's calls; its address is that of a definition elsewhere.
  bool hasInlineHint = false;
  bool isUsed = false;
  bool isNeeded = false;  ///< Used other than by sizeof.
  bool isAddressTaken = false;
  bool isWritten = false;     ///< An array parameter through which its function may store.
  bool isRecursive = false;   ///< A function that names itself.
  bool writesArrays = false;  ///< A function that may store into an array that is not its own. Only SysY keeps count.
  bool isBypassed = false;    ///< A jump may come into its scope past its declaration.
  bool isBeingInitialized = false;
  bool isUsedInOwnInitializer = false;

  Bits bits = 0;                      ///< A Constant's value.
  std::span<InitialValue> initial{};  ///< In order of offset. Whatever they leave out is zero.
  /// Evaluated before the initial values, or before a function's body: values that several elements share, and the
  /// sizes of the parameters' types.
  std::span<Expr*> preamble{};
  const Type* passedType = nullptr;          ///< What a parameter arrives as, which old-style code may have promoted.
  const LibraryFunction* library = nullptr;  ///< What is known of a function by its name, unless the file defines it.
  Symbol* aliasOf = nullptr;
  Expr* cleanup = nullptr;       ///< The call to make when a variable goes out of scope.
  const Expr* string = nullptr;  ///< The string literal that this variable holds.
  std::span<Symbol*> parameters{};
  std::span<JumpLabel*> labels{};  ///< A function's, by id.
  Stmt* body = nullptr;

  bool has(Trait trait) const { return attributes.has(trait); }
  std::string_view linkName() const { return assemblerName.empty() ? name->text : assemblerName; }
  /// An initialiser may make a variable longer than its type, through an array without a size.
  uint64_t storageSize() const { return std::max(type->size(), initial.empty() ? 0 : initial.back().end()); }
};

}  // namespace frontend
