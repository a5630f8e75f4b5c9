#include "backend/passes/ssa/machine_dce.h"

#include <algorithm>

#include "backend/analysis/effects.h"
#include "backend/mir/context.h"

namespace backend {
namespace {

bool isRoot(const Instruction& instruction) {
  auto isPhysicalResult = [](const Operand& operand) { return operand.isDef && operand.isPhysical(); };
  return hasSideEffect(instruction) || std::ranges::any_of(instruction.operands, isPhysicalResult);
}

/// Marks an instruction by setting its position. One walk backwards meets most readers before their definitions, so
/// it seldom has to jump about in memory.
class Marker {
 public:
  explicit Marker(const MachineFunction& function)
      : function_(function),
        definitions_(function.registerCount()),
        isRead_(function.registerCount()),
        isFlagsOutRead_(function.blocks.size()) {
    for (const Block* block : function.blocks) {
      for (Instruction& instruction : *block) instruction.position = 0;
      unmarked_ += block->size();
    }
  }

  /// Returns how many instructions are left unmarked.
  unsigned markWhatIsNeeded() {
    for (size_t index = function_.blocks.size(); index-- > 0;) {
      for (Instruction& instruction : function_.blocks[index]->reversed()) visit(instruction);
    }
    return unmarked_;
  }

 private:
  void visit(Instruction& instruction) {
    for (const Operand& operand : instruction.operands) {
      if (!operand.isDef || !operand.isVirtual()) continue;
      definitions_[operand.reg.index()] = &instruction;
      if (isRead_[operand.reg.index()]) mark(&instruction);
    }
    if (instruction.position == 0 && isRoot(instruction)) mark(&instruction);
    while (!worklist_.empty()) {
      const Instruction* needed = worklist_.back();
      worklist_.pop_back();
      markInputs(*needed);
    }
  }

  void markInputs(const Instruction& instruction) {
    for (const Operand& operand : instruction.operands) {
      if (operand.isDef || !operand.isVirtual()) continue;
      isRead_[operand.reg.index()] = true;
      mark(definitions_[operand.reg.index()]);
    }
    if (instruction.has(ReadsFlags)) markFlagWriters(instruction);
  }

  void mark(Instruction* instruction) {
    if (instruction == nullptr || instruction->position != 0) return;
    instruction->position = 1;
    --unmarked_;
    worklist_.push_back(instruction);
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

  const MachineFunction& function_;
  std::vector<Instruction*> definitions_;  ///< Those that the walk has passed.
  std::vector<bool> isRead_;               ///< By a marked instruction.
  std::vector<bool> isFlagsOutRead_;
  std::vector<const Instruction*> worklist_;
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

bool runMachineDce(MachineFunction& function, Context& context) {
  unsigned removed = sweepDeadCode(function);
  context.count("machine-dce.removed", removed);
  return removed > 0;
}

}  // namespace backend
