#pragma once

#include <map>
#include <string>
#include <vector>

#include "backend/debug/value_tracker.h"

namespace ir {
struct DebugInfo;
}

namespace backend {
class AssemblyWriter;

/// A scope or a variable within one inlining.
struct Instance {
  uint32_t inlining = 0;
  uint32_t index = 0;

  auto operator<=>(const Instance&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// Where some bytes of a variable are.
struct Piece {
  enum class Source : uint8_t {
    Unavailable,
    Constant,
    Register,      ///< The contents of the register with DWARF number `number`.
    Spilled,       ///< The contents of the frame at offset `number`.
    FrameAddress,  ///< The address of that.
    Symbol,        ///< The address of the module's variable `number`.
  };

  Instance variable;
  uint64_t offset = 0;
  uint64_t bytes = 0;
  Source source = Source::Unavailable;
  int64_t number = 0;
  int64_t addend = 0;
  bool isIndirect = false;  ///< The sum is the address of the bytes, and not their value.
  uint32_t roundedTo =
      0;  ///< If not 0, a frame address is rounded up to a multiple of this before the addend is added.

  auto operator<=>(const Piece&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// Follows one function as its assembly is written. It adds the line directives and labels, and finds the stretches
/// of code that belong to each scope and over which each variable stays in one place.
class CodeMap {
 public:
  /// Between two entries of `marks`.
  struct Stretch {
    size_t start = 0;
    size_t end = 0;
    std::vector<Piece> pieces = {};
  };

  /// Call at the function's first byte.
  CodeMap(AssemblyWriter& out, const MachineFunction& function);

  void enterBlock(const Block* block);
  /// Call the first only for an instruction that has bytes, and the second for all.
  void beforeInstruction(const Instruction& instruction);
  void afterInstruction(const Instruction& instruction);
  void finish();

  const MachineFunction& function;
  std::vector<std::string> marks;  ///< Addresses, in order, from the function's start to its end.
  std::map<Instance, std::vector<Stretch>> scopes;
  std::map<Instance, std::vector<Stretch>> variables;
  std::map<Instance, Piece> homes;  ///< Where a variable is outside its stretches.

  /// Of any scope but the function's own.
  Instance parentOf(Instance scope) const;

 private:
  void findHomes();
  void writeLine(support::Location location, bool isStop);
  size_t markHere();
  void moveToScope(Instance scope);
  Piece locate(uint32_t part, const ir::DebugValue& value, bool isIndirect) const;
  std::vector<Piece> currentPieces() const;
  void moveVariables(std::vector<Piece> pieces, size_t mark);

  AssemblyWriter& out_;
  const DebugValues& debug_;
  const ir::DebugInfo& info_;
  ValueTracker tracker_;
  std::vector<uint32_t> movingHomes_;  ///< The parts whose address is itself a tracked value.
  bool isMarkHere_ = false;

  support::Location place_;  ///< The source that the code stands for, here; with point 0, none.
  support::Location row_;    ///< The latest line directive.
  bool isRowStop_ = false;
  bool isInPrologue_ = true;
  bool isBeforeFirstPoint_ = true;
  std::vector<Instance> openScopes_;  ///< Outermost first.
  std::vector<Piece> pieces_;
};

}  // namespace backend
