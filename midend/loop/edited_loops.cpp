#include "midend/loop/edited_loops.h"

namespace midend {

void EditedLoops::add(const Loop& loop) {
  for (const Loop* around = &loop; around; around = around->parent) {
    if (around->id >= states_.size()) states_.resize(around->id + 1, State::Untouched);
    states_[around->id] = around == &loop ? State::Edited : State::AroundEdit;
  }
}

bool EditedLoops::overlaps(const Loop& loop) const {
  for (const Loop* around = loop.parent; around; around = around->parent) {
    if (stateOf(*around) == State::Edited) return true;
  }
  return stateOf(loop) != State::Untouched;
}

}  // namespace midend
