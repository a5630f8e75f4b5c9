#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "support/location.h"

/// What -g records, for both IRs. docs/debugging.md explains the design.
///
/// An instruction's location names a DebugPoint, which says what each variable holds when the source gets there. So
/// the record goes wherever the instruction goes, and is neither an instruction nor a use. A variable that a point
/// does not list is in its home in memory, or else unavailable: dropping a record can never leave a stale value.
namespace ir {
class Value;

struct DebugMember {
  std::string name;
  uint32_t type = 0;
  uint64_t offset = 0;     ///< In bytes; for an enumerator, its value.
  uint32_t bitSize = 0;    ///< 0 unless it is a bit-field.
  uint32_t bitOffset = 0;  ///< Of a bit-field, from the byte at `offset`.
};

struct DebugType {
  enum class Kind : uint8_t {
    Void,
    Bool,
    Signed,
    Unsigned,
    Float,
    Complex,
    Pointer,
    Const,
    Volatile,
    Atomic,
    Typedef,
    Array,
    Struct,
    Union,
    Enum,  ///< `element` is the integer type beneath it, and the members are its enumerators.
    Incomplete,
    Function,
  };

  Kind kind = Kind::Void;
  std::string name = {};
  uint64_t size = 0;                      ///< In bytes; for an array, in elements.
  uint32_t element = 0;                   ///< The type that this one is made from; a function's result.
  std::vector<DebugMember> members = {};  ///< A function's are its parameters.
};

/// A function, or a block that declares something.
struct DebugScope {
  uint32_t parent = 0;  ///< Below its own index; 0, the file, for a function.
  std::string name = {};
  uint32_t resultType = 0;
  support::Location location = {};
};

struct DebugVariable {
  enum class Kind : uint8_t { Local, Parameter, Static, Constant };

  Kind kind = Kind::Local;
  std::string name;
  uint32_t type = 0;
  uint32_t scope = 0;
  support::Location location;
  std::string symbol = {};  ///< Of a Static.
  int64_t bits = 0;         ///< Of a Constant.
  bool isShared = false;    ///< Its address is taken, so a write through any pointer may reach it.
  bool isStale = false;     ///< A write to its home was moved or removed.
};

/// The declarations of a module. Entry 0 of the first two tables is `void`, and the file.
struct DebugInfo {
  std::string folder;  ///< What relative file names start from.
  std::vector<DebugType> types = {{}};
  std::vector<DebugScope> scopes = {{}};
  std::vector<DebugVariable> variables;

  // Memory that no longer follows the source step by step, because a write was moved or removed.
  std::set<std::string> staleSymbols;
  bool areSharedLocalsStale = false;
  bool areSharedStaticsStale = false;

  bool hasTruthfulHome(const DebugVariable& variable) const;
  /// Looks through qualifiers and typedefs.
  uint64_t sizeOf(uint32_t type) const;
};

/// Something plus `addend`.
struct DebugValue {
  enum class Kind : uint8_t {
    Unavailable,
    Constant,
    Ssa,       ///< In SSA IR: `value`.
    Stored,    ///< While SSA form is repaired: what the slot `value` holds at the start of the block.
    Register,  ///< In machine IR: the value that virtual register `number` got in SSA form.
    Slot,      ///< In machine IR: the address of slot `number`.
    Symbol,    ///< In machine IR: the address of the module's variable `number`.
  };

  Kind kind = Kind::Unavailable;
  uint32_t number = 0;
  Value* value = nullptr;
  int64_t addend = 0;

  static DebugValue of(Value* value, int64_t addend = 0) { return {Kind::Ssa, 0, value, addend}; }
  static DebugValue constant(int64_t bits) { return {Kind::Constant, 0, nullptr, bits}; }
  DebugValue plus(uint64_t more) const { return {kind, number, value, static_cast<int64_t>(addend + more)}; }
  explicit operator bool() const { return kind != Kind::Unavailable; }
};

/// One inlined call.
struct Inlining {
  uint32_t parent = 0;  ///< The inlining that held the call; below its own index.
  uint32_t scope = 0;   ///< The scope of the call.
  support::Location location = {};
};

/// A variable of one inlining; or some of its bytes, once an aggregate has been split.
struct DebugPart {
  uint32_t variable = 0;
  uint32_t inlining = 0;
  uint64_t offset = 0;
  uint64_t bytes = 0;
  DebugValue home = {};  ///< Its address, if it lives in memory.
};

struct DebugBinding {
  uint32_t part = 0;
  DebugValue value;
};

struct DebugPoint {
  /// Keeps the records linear in the size of the code. The innermost variables are the ones kept.
  static constexpr size_t maxBindings = 48;

  uint32_t scope = 0;
  uint32_t inlining = 0;
  /// Whether a debugger may stop here. Not where memory is ahead of the source, or behind it.
  bool isStop = true;
  std::vector<DebugBinding> bindings = {};
};

/// The records of one function. Inlining 0 is the function itself, and point 0 stands for none.
struct DebugRecords {
  uint32_t scope = 0;
  std::vector<Inlining> inlinings = {{}};
  std::vector<DebugPart> parts;
  std::vector<DebugPoint> points = {{}};

  /// Returns the number for Location::point.
  uint32_t add(DebugPoint point) {
    points.push_back(std::move(point));
    return static_cast<uint32_t>(points.size() - 1);
  }
};

}  // namespace ir
