#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace ir {
class Builder;
class Value;

/// Bytes of an aggregate that travel in one register, or that hold one of its scalar members.
struct Piece {
  uint32_t offset = 0;
  uint32_t size = 0;  ///< 1 to 8; 4 or 8 for floating point.
  bool isFloat = false;
};

/// What a calling convention needs to know about a struct or union. A scalar is an aggregate of one member.
struct Aggregate {
  /// No convention puts more than this in registers, so a larger aggregate lists no members.
  static constexpr uint64_t maxListedSize = 32;

  uint64_t size = 0;
  uint32_t alignment = 1;
  std::vector<Piece> members;  ///< Every scalar inside, however deeply nested. Those of a union overlap.

  /// The whole aggregate as integer pieces of 8 bytes; the last may be shorter.
  std::vector<Piece> words() const;
};

/// How one aggregate argument or result travels.
struct AggregatePassing {
  enum class Kind : uint8_t {
    Pieces,         ///< As one scalar for each piece.
    StackCopy,      ///< As a pointer that the call replaces with a copy among the stack arguments.
    Reference,      ///< As an ordinary pointer to a copy that the caller makes.
    ResultAddress,  ///< The caller passes, before all arguments, a pointer to memory for the result.
  };

  Kind kind = Kind::Pieces;
  std::vector<Piece> pieces;
  /// Zero arguments that go first, to use up registers that no later argument may take.
  unsigned integerPadding = 0;
  unsigned floatPadding = 0;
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

/// The part of a calling convention that depends on C's types. The front end asks it how to reduce a
/// signature to scalars; the back end then gives each scalar the next register of its bank, or the stack.
class Abi {
 public:
  virtual ~Abi() = default;

  /// Ask about the result before the arguments. Both add the registers that they take to `used`.
  virtual AggregatePassing passResult(const Aggregate& result, RegistersUsed& used) const = 0;
  virtual AggregatePassing passArgument(const Aggregate& argument, RegistersUsed& used) const = 0;

  virtual VaListLayout vaList() const = 0;

  /// Emits `va_arg`: advances the va_list at `list`, and returns the address of the argument's bytes.
  virtual Value* nextVariadic(Builder& builder, Value* list, const Aggregate& argument) const = 0;
};

/// For implementing nextVariadic. Returns the next stack argument, and moves on the pointer at `cursor`.
Value* takeFromStack(Builder& builder, Value* cursor, uint64_t size, uint32_t alignment);

/// Emits both ways to find an argument, and a branch on `fits` that chooses the first.
Value* takeFromRegistersOrStack(Builder& builder, Value* fits, const std::function<Value*()>& fromRegisters,
                                const std::function<Value*()>& fromStack);

}  // namespace ir
