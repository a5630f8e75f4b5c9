#pragma once

#include <unordered_map>

#include "midend/analysis/induction.h"

namespace midend {

/// What is assumed of a number that a loop halves, which is never negative.
enum class LowBit : uint8_t { AllZero, Clear, Set };

/// Runs one iteration of a loop with sums over its phis for values. A phi that the loop halves stands for its half in
/// those sums, so that the number itself is twice that plus its known lowest bit.
class BitIteration {
 public:
  enum class Outcome : uint8_t { Unknown, Repeats, Leaves };

  /// If `counted` is set, the header's test is taken to pass.
  BitIteration(const Loop& loop, std::span<ir::Value* const> halved, std::span<const LowBit> states,
               const CountedLoop* counted);

  Outcome outcome() const { return outcome_; }
  /// What a header phi holds in the next iteration, if that is known.
  std::optional<Linear> nextOf(const ir::Value* phi) const { return valueOf(phi->incomingFrom(loop_.latch())); }

 private:
  Outcome run(const CountedLoop* counted);
  std::optional<Linear> valueOf(const ir::Value* value) const;
  std::optional<Linear> evaluate(const ir::Value* instruction) const;
  std::optional<Linear> evaluateOnHalved(const ir::Value* instruction, int64_t constant) const;

  const Loop& loop_;
  std::unordered_map<const ir::Value*, LowBit> states_;
  std::unordered_map<const ir::Value*, Linear> values_;
  Outcome outcome_;
};

/// Whether the instruction divides its first operand by two, if that is not negative.
bool isHalving(const ir::Value* instruction);

}  // namespace midend
