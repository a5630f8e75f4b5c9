#pragma once

#include <unordered_map>

#include "midend/analysis/reduction.h"
#include "midend/ir/target_facts.h"
#include "midend/loop/analyses.h"
#include "midend/loop/obstacles.h"

namespace midend {

/// How the lanes of a load or store lie in memory.
struct AccessPattern {
  enum class Kind : uint8_t { Uniform, Forward, Backward, Interleaved };
  Kind kind = Kind::Uniform;
  int64_t byteStep = 0;
  /// For Interleaved: the accesses to each field of one record, by address.
  std::vector<ir::Value*> group;
};

/// Two accesses, the first before the second in the body, that only a run-time check can keep apart.
struct OverlapCheck {
  ir::Value* first;
  ir::Value* second;
};

/// How wide a value's lanes are. If that is less than its type, `isSigned` says how they extend to it, and whether its
/// own operation reads its operands as signed.
struct LaneForm {
  unsigned bits = 0;
  bool isSigned = true;
};

/// The operation that does in lanes of that form what `op` does.
ir::Op narrowOp(ir::Op op, LaneForm form);

/// An integer conversion has no lanes of its own: each user brings its operand to the width that the user needs.
inline bool isResizing(const ir::Value* value) {
  return isExtension(value->op) || value->is(ir::Op::Trunc);
}

/// All that is decided about one loop before any code is built.
struct Plan {
  CountedLoop counted;
  /// The width in bits of the narrowest lanes, and how many of them fill a register. That many iterations are a part.
  /// A value with wider lanes takes several registers for each part.
  unsigned laneBits = 0;
  unsigned lanes = 0;
  /// How many parts each iteration of the main loop does.
  unsigned parts = 1;
  /// Whether every access walks down, and the lanes simply hold the iterations in the opposite order.
  bool isMirrored = false;
  /// Whether it does the same to every field of its records, so that they need not be taken apart.
  bool treatsFieldsAlike = false;
  /// Whether the loop changes nothing, and has more exits than its header's. The vector loop then only skips the
  /// iterations that take none of them.
  bool isSearch = false;
  /// Dependences forbid doing more iterations than this at once.
  uint64_t maxIterations = UINT32_MAX;

  /// Whether doing some iterations twice is harmless: the loop gathers nothing, and reads nothing that it writes.
  bool mayRepeatIterations = false;

  std::vector<Induction> inductions;
  std::vector<Reduction> reductions;
  /// Phis that add up floats. Their terms are computed in lanes, and then added one by one in the old order.
  std::vector<ir::Value*> orderedSums;
  /// By value id: whether a value in the loop is the same in every lane.
  std::vector<bool> isUniform;
  /// By value id: whether all the lanes are needed, and whether the first lane is needed as a scalar.
  std::vector<bool> needsVector;
  std::vector<bool> needsScalar;
  std::vector<LaneForm> forms;  ///< By value id.

  std::vector<ir::Value*> accesses;
  std::unordered_map<const ir::Value*, AccessPattern> patterns;
  std::vector<OverlapCheck> overlapChecks;
  /// Conditional accesses that may be done in every lane once a check shows that all lie inside their object.
  std::vector<ir::Value*> boundsChecks;

  const Loop& loop() const { return *counted.loop; }
  bool varies(const ir::Value* value) const { return loop().defines(value) && !isUniform[value->id]; }
  /// The FAdd or FSub that gives an ordered sum its next value, and the term that it takes.
  ir::Value* stepOf(const ir::Value* sum) const { return sum->incomingFrom(loop().latch()); }
  ir::Value* termOf(const ir::Value* sum) const { return stepOf(sum)->operand(stepOf(sum)->operand(0) == sum ? 1 : 0); }
  /// Whether some lanes may skip the block.
  bool isConditional(const ir::Block* block) const { return !loop().forest->loopOf(block)->alwaysRuns(block); }
  /// One register's worth of a scalar type, in lanes of so many bits. Conditions become masks.
  ir::Type vectorOf(ir::Type type, unsigned bits) const {
    return (type.isFloat() ? type : ir::integerType(bits)).withLanes(lanes * laneBits / bits);
  }
  ir::Type vectorOf(ir::Type type) const { return vectorOf(type, type.bits()); }
  unsigned registersFor(unsigned bits) const { return bits / laneBits; }
};

// The steps of planning, in order.

/// Finds inductions, reductions and uniform values, and checks that all lanes go round inner loops together.
Obstacle planControl(Plan& plan);
/// Finds each access's pattern, and the dependences and checks.
Obstacle planMemory(Plan& plan, LoopAnalyses& analyses);
/// Finds the form of each value that needs lanes. planWidth calls it.
void planForms(Plan& plan, std::span<const ir::Value* const> values, const Ranges& ranges,
               const ir::TargetFacts& target);
/// Finds which values need vectors, and chooses a size that the target supports and that pays.
Obstacle planWidth(Plan& plan, LoopAnalyses& analyses, const ir::TargetFacts& target);

}  // namespace midend
