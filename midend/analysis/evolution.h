#pragma once

#include "midend/analysis/induction.h"

namespace midend {

/// How much a value changes from one iteration of a loop to the next, as a sum over invariant values, if that is the
/// same each time. `isUniform`, by value id, names values in the loop that are to count as unchanging all the same.
class Evolution {
 public:
  explicit Evolution(const Loop& loop, const std::vector<bool>* isUniform = nullptr)
      : loop_(loop), isUniform_(isUniform) {}

  /// For an integer: modulo its width.
  std::optional<Linear> stepOf(ir::Value* value) const { return stepOf(value, 0); }
  /// For a pointer: in bytes, as i64, where a narrower value in the sum stands for its sign extension.
  /// Holds between iterations that both access memory through the pointer.
  std::optional<Linear> byteStepOf(ir::Value* pointer) const { return byteStepOf(pointer, 0); }
  bool isUnchanging(const ir::Value* value) const;

 private:
  std::optional<Linear> stepOf(ir::Value* value, unsigned depth) const;
  std::optional<Linear> stepOfProduct(ir::Value* product, unsigned depth) const;
  std::optional<Linear> stepOfExtension(ir::Value* extension) const;
  std::optional<Linear> byteStepOf(ir::Value* pointer, unsigned depth) const;

  const Loop& loop_;
  const std::vector<bool>* isUniform_;
};

}  // namespace midend
