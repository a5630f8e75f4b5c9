#include "backend/passes/ssa/peephole/flags.h"

#include <utility>

namespace backend::peephole {

bool adaptReaders(const State& state, const Instruction& compare, const ConditionMap& map) {
  std::vector<std::pair<Instruction*, Condition>> changes;
  Instruction* at = compare.next();
  for (unsigned steps = 0; at != nullptr; at = at->next()) {
    if (++steps > maxDistance) return false;
    if (at->has(ReadsFlags)) {
      std::optional<Condition> adapted = map(at->condition);
      if (!adapted) return false;
      changes.emplace_back(at, *adapted);
    }
    if (at->has(WritesFlags | Calls)) break;
  }
  if (at == nullptr && state.liveness.liveOut(compare.block()).hasFlags()) return false;
  for (auto [reader, condition] : changes) reader->condition = condition;
  return true;
}

Reg comparedWithZero(const Instruction& instruction) {
  bool testsZero = instruction.is(op::BranchZero) ||
                   (instruction.is(op::Cmp) && instruction[1].isImmediate() && instruction[1].value == 0) ||
                   (instruction.is(op::Test) && instruction[0] == instruction[1]);
  return testsZero && instruction[0].isVirtual() ? instruction[0].reg : Reg();
}

bool isClearBetween(const Instruction& first, const Instruction& last, uint32_t traits) {
  unsigned steps = 0;
  for (const Instruction* at = last.previous(); at != &first; at = at->previous()) {
    if (at == nullptr || ++steps > maxDistance || at->has(traits)) return false;
  }
  return true;
}

}  // namespace backend::peephole
