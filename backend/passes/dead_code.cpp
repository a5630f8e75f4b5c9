#include "backend/passes/dead_code.h"

#include <queue>

#include "backend/mir/context.h"
#include "backend/mir/effects.h"

namespace backend {
namespace {

/// Marks an instruction by setting its position.
class Marker {
 public:
  explicit Marker(const MachineFunction& function)
      : definitions_(function.registerCount()), isFlagsOutRead_(function.blocks.size()) {
    for (const Block* block : function.blocks) {
      for (Instruction& instruction : *block) {
        instruction.position = 0;
        ++unmarked_;
        bool isRoot = hasSideEffect(instruction);
        for (const Operand& operand : instruction.operands) {
          if (operand.isDef && operand.isVirtual()) definitions_[operand.reg.index()] = &instruction;
          if (operand.isDef && operand.isPhysical()) isRoot = true;
        }
        if (isRoot) roots_.push_back(&instruction);
      }
    }
  }

  /// Returns how many instructions are left unmarked.
  unsigned markWhatIsNeeded() {
    for (; !roots_.empty(); roots_.pop_back()) {
      mark(roots_.back());
      for (; !worklist_.empty(); worklist_.pop()) markInputs(*worklist_.front());
    }
    return unmarked_;
  }

 private:
  void markInputs(const Instruction& instruction) {
    support::prefetchAhead(&instruction, false);
    for (const Operand& operand : instruction.operands) {
      if (!operand.isDef && operand.isVirtual()) mark(definitions_[operand.reg.index()]);
    }
    if (instruction.has(ReadsFlags)) markFlagWriters(instruction);
  }

  void mark(Instruction* instruction) {
    if (instruction == nullptr || instruction->position != 0) return;
    instruction->position = 1;
    --unmarked_;
    worklist_.push(instruction);
  }

  /// Marks the nearest writer from `last` upwards. Stops early at a marked reader, which needs the same one.
  bool markWriterAbove(Instruction* last) {
    for (Instruction* at = last; at != nullptr; at = at->previous()) {
      if (at->has(WritesFlags | Calls)) mark(at);
      if (at->has(WritesFlags | Calls) || (at->has(ReadsFlags) && at->position != 0)) return true;
    }
    return false;
  }

  void markFlagWriters(const Instruction& reader) {
    if (markWriterAbove(reader.previous())) return;
    std::vector<const Block*> readOnEntry = {reader.block()};
    while (!readOnEntry.empty()) {
      const Block* block = readOnEntry.back();
      readOnEntry.pop_back();
      for (const Block* predecessor : block->predecessors) {
        if (isFlagsOutRead_[predecessor->index]) continue;
        isFlagsOutRead_[predecessor->index] = true;
        if (!markWriterAbove(predecessor->terminator())) readOnEntry.push_back(predecessor);
      }
    }
  }

  std::vector<Instruction*> definitions_;
  std::vector<bool> isFlagsOutRead_;
  std::vector<Instruction*> roots_;
  std::queue<const Instruction*> worklist_;  ///< Breadth first, so that the search moves steadily up through memory.
  unsigned unmarked_ = 0;
};

}  // namespace

unsigned sweepDeadCode(MachineFunction& function) {
  unsigned dead = Marker(function).markWhatIsNeeded();
  if (dead == 0) return 0;
  for (const Block* block : function.blocks) {
    for (Instruction& instruction : *block) {
      if (instruction.position == 0) instruction.erase();
    }
  }
  return dead;
}

bool removeDeadCode(MachineFunction& function, Context& context) {
  unsigned removed = sweepDeadCode(function);
  context.count("machine-dce.removed", removed);
  return removed > 0;
}

}  // namespace backend
