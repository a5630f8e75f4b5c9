#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "midend/ir/type.h"

namespace ir {
class Builder;
class Value;

/// Bytes of an aggregate that travel in one register, or that hold one of its scalar members.
struct Piece {
  uint32_t offset = 0;
  uint32_t size = 0;  ///< 1 to 8 for an integer; 4, 8 or 16 for floating point.
  bool isFloat = false;
  bool isX87 = false;  ///< A float of 16 bytes is f80 if this is set, and otherwise f128.
  /// Of a member: it is a bit-field, or lies in an array's second or later element. Its alignment is not looked at.
  bool mayBeMisaligned = false;
  bool isPointer = false;      ///< Of a member.
  bool fillsRegister = false;  ///< Of an integer piece: it travels as an i64 however short it is.
};

/// What a calling convention needs to know about a struct or union.
///
/// A scalar is an aggregate of one member, `__int128` one of two words that is aligned to 16, and a complex value
/// one of two members.
struct Aggregate {
  /// A larger aggregate lists its members only if it has at most `maxSparse`: no convention puts others in registers.
  static constexpr uint64_t maxListedSize = 64;
  static constexpr uint64_t maxSparse = 2;

  uint64_t size = 0;
  uint32_t alignment = 1;  ///< Without what an attribute on a typedef adds.
  /// Every scalar inside, however deeply nested. Those of a union overlap. A bit-field, named or not, is an integer
  /// that covers the bytes which hold its bits (up to 17); one of zero width is left out.
  std::vector<Piece> members;
  /// The greatest alignment of a direct member, as it is placed, or of the declared type of a bit-field. So it leaves
  /// out an `aligned` attribute on the struct itself. 0 stands for `alignment`.
  uint32_t memberAlignment = 0;
  bool isComplex = false;      ///< A complex value itself, not a struct that holds one.
  bool hasEmptyArray = false;  ///< Holds a flexible array or one of length 0, however deeply nested.
  bool isAllPadding = false;   ///< Holds no scalar but unnamed bit-fields, however deeply nested.
  bool isFlat = false;         ///< Holds no union, and each of its bit-fields is a member of its own.
  bool isUnnamed = false;      ///< It is an argument in the place of `...`.

  /// The whole aggregate as integer pieces of 8 bytes; the last may be shorter.
  std::vector<Piece> words() const;
};

/// How one aggregate argument or result travels.
struct AggregatePassing {
  enum class Kind : uint8_t {
    Pieces,         ///< As one scalar for each piece. An empty struct has none.
    StackCopy,      ///< As a pointer that the call replaces with a copy among the stack arguments.
    Reference,      ///< As an ordinary pointer to a copy that the caller makes.
    ResultAddress,  ///< The caller passes, before all arguments, a pointer to memory for the result.
  };

  Kind kind = Kind::Pieces;
  std::vector<Piece> pieces;
  /// Zero arguments that go first, to use up registers that no later argument may take.
  unsigned integerPadding = 0;
  unsigned floatPadding = 0;
  /// The Parameter::alignment of a StackCopy. If the type needs more, the callee has to make a copy of its own.
  uint32_t stackAlignment = 8;
};

/// How many registers of each bank the arguments so far have asked for. May exceed what the target has.
struct RegistersUsed {
  unsigned integer = 0;
  unsigned floating = 0;
};

struct VaListLayout {
  uint32_t size = 0;     ///< Always aligned to 8.
  bool isArray = false;  ///< Whether `va_list` is an array of one struct, rather than the struct.
};

/// What else C leaves to the platform.
struct DataModel {
  bool isLongDoubleX87 = false;  ///< If not, it is IEEE binary128. Both take 16 bytes and are aligned to 16.
  /// Whether an unnamed bit-field aligns its struct as a named one does. Then one of zero width does so even if the
  /// struct is packed or under `#pragma pack`. On every target, zero width aligns the next member whatever the packing.
  bool unnamedBitFieldsAlign = false;
  bool isWideCharSigned = false;  ///< Whether wchar_t is int, or else unsigned int.
};

/// The places that a constraint of inline assembly allows for its operand.
struct AsmChoices {
  static constexpr std::string_view anyGeneral = "general";
  static constexpr std::string_view anyVector = "vector";

  std::string registers;  ///< anyGeneral, anyVector, names of registers with `|` between them, or empty.
  bool memory = false;
  bool integer = false;  ///< The constant that was asked about.
  bool symbol = false;   ///< The address of a symbol, plus a constant.
};

/// What the front end may know about the machine. Mostly that is the part of a calling convention which depends on
/// C's types: it asks how to reduce a signature to scalars, and the back end then gives each scalar the next register
/// of its bank, or the stack.
class Abi {
 public:
  virtual ~Abi() = default;

  /// Ask about the result before the arguments. Both add the registers that they take to `used`.
  virtual AggregatePassing passResult(const Aggregate& result, RegistersUsed& used) const = 0;
  virtual AggregatePassing passArgument(const Aggregate& argument, RegistersUsed& used) const = 0;

  /// Likewise for an argument of one of the IR's types. It travels as it is, unless this gives it pieces.
  virtual AggregatePassing passScalar(Type type, bool isUnnamed, RegistersUsed& used) const;

  virtual VaListLayout vaList() const = 0;

  /// Emits `va_arg`: advances the va_list at `list`, and returns the address of the argument's bytes, which may be
  /// less aligned than its type.
  virtual Value* nextVariadic(Builder& builder, Value* list, const Aggregate& argument) const = 0;

  virtual DataModel dataModel() const = 0;

  // Inline assembly.

  /// What a constraint allows, such as "rm" or "=&a". It passes over `= + & % , * ? !` and digits, which mean the same
  /// on every target. `constant` is the operand's value, if that is a known integer. None if a letter is unknown.
  std::optional<AsmChoices> asmConstraint(std::string_view constraint, std::optional<int64_t> constant) const;
  /// The one name of a register that a clobber or a `register ... asm("name")` spells: "rax" for "%eax", "v8" for
  /// "d8". Empty for a name that needs nothing done, as "cc" does. None if it is unknown, or is the stack pointer.
  /// "memory" is for the caller to handle.
  virtual std::optional<std::string> asmRegister(std::string_view name) const = 0;
  /// Whether AsmChoices::registers can hold a scalar of this size. Integers and floats go in either bank.
  virtual bool asmRegisterHolds(std::string_view registers, unsigned bytes) const = 0;
  /// What is wrong with the `%` sequences of a template, or empty. `%[name]` must have been replaced by numbers.
  std::string asmTemplateError(std::string_view text, unsigned operandCount) const;

 protected:
  /// Adds what the target's own constraint at the start of `letters` allows. Returns its length, or 0 if it is unknown.
  virtual size_t addAsmLetter(std::string_view letters, std::optional<int64_t> constant, AsmChoices& choices) const = 0;
  /// The letters that may stand between `%` and an operand's number.
  virtual std::string_view asmModifiers() const = 0;
};

/// For implementing nextVariadic. Returns the next stack argument, and moves on the pointer at `cursor`.
Value* takeFromStack(Builder& builder, Value* cursor, uint64_t size, uint32_t alignment);

/// Emits both ways to find an argument, and a branch on `fits` that chooses the first.
Value* takeFromRegistersOrStack(Builder& builder, Value* fits, const std::function<Value*()>& fromRegisters,
                                const std::function<Value*()>& fromStack);

}  // namespace ir
