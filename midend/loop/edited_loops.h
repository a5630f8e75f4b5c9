#pragma once

#include "midend/analysis/loops.h"

namespace midend {

/// Marks a loop and those around it as edited, so that a pass leaves alone the ones whose blocks it no longer knows.
class EditedLoops {
 public:
  void add(const Loop& loop);
  /// Whether the loop, one inside it or one around it was edited.
  bool overlaps(const Loop& loop) const;
  bool any() const { return !states_.empty(); }

 private:
  enum class State : uint8_t { Untouched, AroundEdit, Edited };
  State stateOf(const Loop& loop) const { return loop.id < states_.size() ? states_[loop.id] : State::Untouched; }

  std::vector<State> states_;
};

}  // namespace midend
