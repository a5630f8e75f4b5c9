#pragma once

#include "midend/analysis/induction.h"
#include "midend/utils/clone.h"

/// The edits that loop passes are made of.
namespace midend {
class SsaRepair;

/// A loop's control, apart from any blocks.
struct Counting {
  ir::Value* start;
  ir::Predicate predicate;
  ir::Value* bound;
  int64_t step;
};
inline Counting countingOf(const CountedLoop& counted) {
  return {counted.start, counted.predicate, counted.bound, counted.step};
}

/// Counts over as many whole groups of `factor` iterations, a power of two, as the loop has: one step for each group.
Counting emitCountingByGroups(ir::Builder& builder, const CountedLoop& counted, unsigned factor);

/// Makes the header's branch test `counter PREDICATE bound`, and returns the new comparison.
ir::Value* replaceTest(const CountedLoop& counted, ir::Predicate predicate, ir::Value* counter, ir::Value* bound);
/// Adds a header phi that starts at `start` and gains `step`: an integer's amount, or a pointer's i64 bytes.
ir::Value* addInduction(const Loop& loop, ir::Value* start, ir::Value* step);

/// A new counted loop, under construction at the end of an unfinished block.
struct NewLoop {
  /// Leaves the builder at the start of the body.
  NewLoop(ir::Builder& builder, const Counting& counting);
  /// A header phi. Give it its other entry, from the builder's block, just before close().
  ir::Value* addPhi(ir::Value* initial) const;
  /// Ends the body where the builder stands, and leaves the builder in the empty exit block.
  void close(ir::Builder& builder) const;

  ir::Block* entry;
  ir::Block* header;
  ir::Block* exit;
  ir::Value* counter;
  int64_t step;
};

/// Room for code that does a loop's first iterations, after which the loop itself goes on from where that stopped.
class Prologue {
 public:
  /// Opens the preheader's end.
  explicit Prologue(const Loop& loop);

  ir::Builder builder;

  /// What a header phi starts with.
  ir::Value* startOf(const ir::Value* phi) const { return phi->incomingFrom(preheader_); }
  void setStart(ir::Value* phi, ir::Value* value) const { phi->setOperand(phi->incomingIndex(preheader_), value); }
  /// Jumps from where the builder stands to the loop.
  void close();

 private:
  ir::Block* header_;
  ir::Block* preheader_;
};

/// Copies the body of a plain counted loop to the builder's place, and leaves the builder after the copy.
/// `values` holds a value for each header phi, in order, and is advanced by the iteration.
void emitIteration(ir::Builder& builder, const CountedLoop& counted, std::vector<ir::Value*>& values);

/// Puts a copy of a loop that exits only from its header before it. The original starts with the copy's last values.
void copyLoopBefore(const CountedLoop& counted, Cloner& cloner);

/// Makes a copy that may run instead of the loop. The caller makes the edge into it.
void cloneLoop(const Loop& loop, Cloner& cloner, SsaRepair& repair);

/// Makes the header leave at once. The body becomes unreachable.
void removeIterations(const CountedLoop& counted);

/// Call before a change after which the loop's variables and writes no longer follow the source step by step.
void hideFromDebugger(const Loop& loop);

/// Copies the header into the preheader, so that the loop's test moves to its bottom.
void rotateLoop(const Loop& loop, SsaRepair& repair);

}  // namespace midend
