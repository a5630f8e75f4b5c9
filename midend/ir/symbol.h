#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "midend/ir/type.h"

namespace ir {

/// The largest alignment of a variable, a function or a slot.
constexpr uint32_t maxAlignment = 1U << 28;

enum class StackProtector : uint8_t { None, Basic, Strong, All };

/// What the command line says about all the code of a module.
struct CodeOptions {
  bool isPic = false;  ///< For a shared library, whose exported symbols another module may replace.
  bool keepsFramePointer = false;
  bool hasFunctionSections = false;
  bool hasDataSections = false;
  bool avoidsLibraryCalls = false;  ///< No loop may become a call of memset or memcpy.
  bool isWholeProgram = false;      ///< Nothing but the C library and the runtime is linked with it.
  StackProtector stackProtector = StackProtector::None;
  uint32_t threads = 1;  ///< How many a loop may use; 0 for as many as there are processors.
  /// The least work, in simple instructions, for which a loop wakes them.
  uint32_t threadThreshold = defaultThreadThreshold;

  static constexpr uint32_t defaultThreadThreshold = 400000;

  bool operator==(const CodeOptions&) const = default;
};

enum class Linkage : uint8_t {
  Internal,
  External,
  Weak,    ///< Another definition wins over this one. With no definition anywhere, its address is null.
  Common,  ///< A variable of zeros that the linker merges with others of its name.
};

enum class Visibility : uint8_t { Default, Hidden, Protected };

/// A name with an address: a Variable or a Function.
struct Symbol {
  std::string name;
  Linkage linkage = Linkage::External;
  bool isFunction = false;
  uint32_t id = 0;  ///< Its position in Module::functions() or Module::variables().
  Visibility visibility = Visibility::Default;
  bool isThreadLocal = false;
  bool isKept = false;        ///< gcc's `used`: it is never dropped, and code that sinter cannot see may reach it.
  bool isAliased = false;     ///< Some symbol is an alias of it.
  std::string section{};      ///< Empty for the usual one.
  Symbol* aliasOf = nullptr;  ///< Set by makeAliasOf. An alias has no body or data of its own.
  const CodeOptions* options = nullptr;  ///< Its module's.

  bool isInternal() const { return linkage == Linkage::Internal; }
  /// Whether this module holds its body or data.
  bool isDefined() const;
  /// Whether the linker or the loader may bind the name to a definition other than this module's.
  bool isInterposable() const;
  /// Whether the body or data in this module is the one that the program will use.
  bool hasFinalDefinition() const { return isDefined() && !isInterposable(); }
  /// Whether all that can ever name it is the code and data of this module.
  bool isPrivate() const;
  bool mayBeNull() const { return linkage == Linkage::Weak && !isDefined() && aliasOf == nullptr; }

  void makeAliasOf(Symbol* target);
};

/// Part of a variable's first contents: `bytes`, or if `target` is set the 8-byte address target + addend.
struct DataChunk {
  int64_t offset = 0;
  std::string bytes;
  Symbol* target = nullptr;
  int64_t addend = 0;

  int64_t size() const { return target ? 8 : static_cast<int64_t>(bytes.size()); }
};

struct Variable : Symbol {
  int64_t size = 0;
  unsigned alignment = 1;
  bool hasDefinition = true;
  bool isConstant = false;
  /// Found by analysis: no pointer to it is stored, passed or returned, so only code that names it can reach it.
  bool isUnshared = false;
  std::vector<DataChunk> data;  ///< In order of offset, without overlap. All other bytes are zero.
};

inline Variable* asVariable(Symbol* symbol) {
  return symbol->isFunction ? nullptr : static_cast<Variable*>(symbol);
}

enum class Passing : uint8_t {
  Value,      ///< In the next register of its bank, else in 8 bytes of the stack.
  StackCopy,  ///< A pointer to `bytes` bytes that go by value in the stack arguments; the callee gets their address.
  ResultAddress,  ///< Where to put a large result, passed as the ABI passes that. Only the first parameter.
};

struct Parameter {
  Type type;  ///< i32, i64, a float or ptr.
  Passing passing = Passing::Value;
  int64_t bytes = 0;
  uint32_t alignment = 8;  ///< Of its place among the stack arguments, if that is more than its type needs.

  bool operator==(const Parameter&) const = default;
};

struct Signature {
  std::vector<Type> results;  ///< Each in the next result register of its bank. At most four.
  std::vector<Parameter> parameters;
  bool isVariadic = false;

  bool operator==(const Signature&) const = default;
};

/// Memory that a function may touch, beyond its own slots.
struct MemorySet {
  bool anything = false;
  bool arguments = false;            ///< The objects that its pointer arguments point into.
  std::vector<Variable*> variables;  ///< In order of id.

  static MemorySet everything() { return {true, false, {}}; }
  bool isEmpty() const { return !anything && !arguments && variables.empty(); }
  bool operator==(const MemorySet&) const = default;
};

/// What a call may do. The defaults assume the worst.
struct Effects {
  MemorySet reads = MemorySet::everything();
  MemorySet writes = MemorySet::everything();
  bool isObservable = true;   ///< Does input or output, or keeps state that the program cannot address.
  bool mayNotReturn = true;   ///< May loop for ever or exit.
  bool keepsPointers = true;  ///< May store or return a pointer argument.
  bool neverReturns = false;
  bool returnsTwice = false;        ///< Like setjmp. Only a direct call may.
  bool returnsFreshMemory = false;  ///< Like malloc: no other pointer points into what it returns.

  /// Those of a function that only computes its result.
  static Effects none() {
    return {.reads = {}, .writes = {}, .isObservable = false, .mayNotReturn = false, .keepsPointers = false};
  }
  bool operator==(const Effects&) const = default;
};

/// The signed values from `min` to `max`.
struct Range {
  int64_t min = INT64_MIN;
  int64_t max = INT64_MAX;

  bool isEmpty() const { return min > max; }
  bool operator==(const Range&) const = default;
};

/// What is known about a parameter: an integer's range, or the object that a pointer points into.
struct ParameterFacts {
  Range range;
  bool isRestrict = false;
  bool isDistinct = false;  ///< No other parameter points into its object.
  /// If set, it is one of `variables` or of the callers' slots numbered in `slots`.
  bool isKnown = false;
  std::vector<Variable*> variables;
  std::vector<uint32_t> slots;

  bool operator==(const ParameterFacts&) const = default;
};

}  // namespace ir
