#pragma once

#include "midend/utils/clone.h"
#include "midend/vector/plan.h"

namespace midend {

/// The registers that hold one value for all the parts of an iteration, in order.
using Vectors = std::vector<ir::Value*>;

/// Builds one iteration of a vector loop from the body of the scalar one. Branches are flattened with masks, and
/// inner loops are rebuilt as loops.
class BodyWidener {
 public:
  BodyWidener(const Plan& plan, unsigned parts, ir::Builder& builder)
      : plan_(plan), parts_(parts), builder_(builder), scalars_(builder.function()) {}

  /// These give the header phis their values before run().
  void setFirstLane(const ir::Value* value, ir::Value* scalar) { scalars_.map(value, scalar); }
  void setVectors(const ir::Value* value, Vectors vectors) { vectors_[value] = std::move(vectors); }

  void run() { widenBody(plan_.loop()); }

  /// The lanes of any value that the plan needs as a vector, or that is uniform, brought to a width.
  Vectors vectorsOf(ir::Value* value, unsigned bits);
  /// In the width of its type. A condition comes in the width that it has.
  Vectors vectorsOf(ir::Value* value);
  /// After run(): the lanes that leave the loop from its body.
  Vectors maskOfExits();

 private:
  void widenBody(const Loop& loop);
  void widenInnerLoop(Loop& loop);
  void widenBlock(const ir::Block* block);
  void cloneFirstLane(const ir::Value* instruction);
  void widen(ir::Value* instruction);

  // A mask is empty if every lane is on.
  Vectors maskOfEdge(const ir::Block* from, const ir::Block* to);
  Vectors maskOfBlock(const ir::Block* block);
  Vectors combine(ir::Op op, const Vectors& left, const Vectors& right);
  Vectors choose(const Vectors& mask, const Vectors& ifOn, const Vectors& ifOff);
  Vectors widenJoin(const ir::Value* phi);
  Vectors widenComputation(const ir::Value* instruction);
  Vectors resize(Vectors vectors, unsigned bits, bool isSigned);
  Vectors unpack(ir::Op op, const Vectors& vectors, ir::Type element);
  Vectors pack(const Vectors& vectors, ir::Type element);
  unsigned registersFor(unsigned bits) const { return parts_ * plan_.registersFor(bits); }

  ir::Value* addressOf(const ir::Value* access, unsigned index);
  ir::Value* inLoopOrder(const ir::Value* access, ir::Value* lanes);
  Vectors widenLoad(const ir::Value* access);
  void widenStore(ir::Value* store);
  void widenInterleaved(const ir::Value* access);

  const Plan& plan_;
  unsigned parts_;
  ir::Builder& builder_;
  Cloner scalars_;  ///< Uniform values, and the first lane of addresses.
  std::unordered_map<const ir::Value*, Vectors> vectors_;
  std::unordered_map<const ir::Block*, Vectors> masks_;
};

/// A vector with the scalar in every lane. An integer is cut to fit, and a condition becomes a mask.
ir::Value* emitSplat(ir::Builder& builder, ir::Type vector, ir::Value* scalar);

}  // namespace midend
