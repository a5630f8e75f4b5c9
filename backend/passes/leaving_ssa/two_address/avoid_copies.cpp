#include "backend/passes/leaving_ssa/two_address/avoid_copies.h"

#include <algorithm>

#include "backend/analysis/effects.h"
#include "backend/analysis/physical_liveness.h"
#include "backend/analysis/virtual_liveness.h"
#include "backend/mir/context.h"
#include "backend/mir/target.h"
#include "backend/utils/rewrite.h"

namespace backend {
namespace {

/// How many instructions a rescheduled one may cross.
constexpr unsigned maxCrossed = 10;
/// How far to follow a result, through copies and tied instructions, to see where it is headed.
constexpr unsigned maxChain = 8;

/// Chooses, for each tied instruction of a block in turn, the form that is least likely to need a copy.
class TieOptimiser {
 public:
  TieOptimiser(MachineFunction& function, const Context& context)
      : function_(function),
        context_(context),
        virtuals_(function),
        physicals_(function),
        registers_(function.registerCount()) {
    findDefinitions();
  }

  void improve(const Block* block) {
    block_ = block;
    for (Instruction& instruction : *block) noteReads(instruction);
    for (Instruction* instruction = block->first(); instruction != nullptr;) {
      Instruction* next = instruction->next();
      if (needsTie(*instruction)) improve(*instruction);
      instruction = next;
    }
  }

 private:
  struct Register {
    const Instruction* definition = nullptr;
    Reg origin;  ///< The phi's register or physical register that it will share with, if the copies go.
    Instruction* lastReader = nullptr;       ///< Only a guide: moves do not keep it exact for other inputs.
    const Instruction* firstCopy = nullptr;  ///< To a register that outlives the block. A loop's own phi comes first.
    unsigned readers = 0;
  };

  static bool needsTie(const Instruction& instruction) {
    if (instruction.tiedOperand() < 0 || !instruction[0].isVirtual()) return false;
    const Operand& input = instruction[instruction.tiedOperand()];
    return input.isVirtual() && !input.isUndefined && input.reg != instruction.result();
  }

  Register& info(Reg reg) {
    registers_.resize(function_.registerCount());
    return registers_[reg.index()];
  }

  void findDefinitions() {
    numberInstructions(function_);
    for (const Block* block : function_.blocks) {
      for (const Instruction& instruction : *block) {
        for (const Operand& operand : instruction.operands) {
          if (operand.isVirtual() && !operand.isDef) ++info(operand.reg).readers;
        }
        if (!instruction.result().isVirtual()) continue;
        Register& result = info(instruction.result());
        result.definition = &instruction;
        if (instruction.is(op::Copy)) result.origin = instruction[1].reg;
      }
    }
  }

  void noteReads(Instruction& instruction) {
    for (const Operand& operand : instruction.operands) {
      if (operand.isVirtual() && !operand.isDef) info(operand.reg).lastReader = &instruction;
    }
    if (!instruction.is(op::Copy) || !instruction[0].isVirtual() || !instruction[1].isVirtual()) return;
    const Instruction*& first = info(instruction[1].reg).firstCopy;
    if ((first == nullptr || first->block() != block_) && virtuals_.isLiveOut(block_, instruction.result())) {
      first = &instruction;
    }
  }

  /// Null if the register outlives the block.
  Instruction* killOf(Reg reg) {
    Instruction* reader = reg.isVirtual() ? info(reg).lastReader : nullptr;
    return reader != nullptr && reader->block() == block_ && !virtuals_.isLiveOut(block_, reg) ? reader : nullptr;
  }

  /// A copy of a value that lives on does not count, because the two will be one register.
  bool dies(Reg reg, const Instruction& at) {
    if (killOf(reg) != &at) return false;
    const Instruction* definition = info(reg).definition;
    if (definition == nullptr || !definition->is(op::Copy) || !(*definition)[1].isVirtual()) return true;
    const Instruction* sourceKill = killOf((*definition)[1].reg);
    return definition->block() != block_ || (sourceKill != nullptr && sourceKill->position <= at.position) ||
           info((*definition)[1].reg).readers == 1;
  }

  /// The phi's register or physical register that the value is copied to in the end, or none.
  Reg destinationOf(Reg reg) {
    for (unsigned step = 0; step < maxChain && reg.isVirtual(); ++step) {
      const Instruction* copy = info(reg).firstCopy;
      if (copy != nullptr && copy->block() == block_) return copy->result();
      const Instruction* reader = info(reg).lastReader;
      if (reader == nullptr || reader->block() != block_) return Reg();
      if (reader->is(op::Cmp) && reader->previous() != nullptr && reader->previous()->reads(reg)) {
        reader = reader->previous();
      }
      if (!reader->is(op::Copy) && reader->tiedOperand() < 0) return Reg();
      reg = reader->result();
      if (reader->is(op::Copy) && (reg.isPhysical() || virtuals_.isLiveOut(block_, reg))) return reg;
    }
    return Reg();
  }

  void improve(Instruction& instruction) {
    auto tied = [&] { return instruction[instruction.tiedOperand()].reg; };
    if (shouldCommute(instruction) && commute(function_, instruction)) context_.count("two-address.commute");
    Reg origin = info(tied()).origin;
    Reg destination = destinationOf(instruction.result());
    if (dies(tied(), instruction)) {
      bool changesRegister = origin.isPhysical() && destination.isPhysical() && origin != destination;
      if (!changesRegister || !makeThreeAddress(instruction)) info(instruction.result()).origin = origin;
      return;
    }
    // A three-address form is as good as moving, unless the result should return to the input's register.
    if (origin != destination && makeThreeAddress(instruction)) return;
    if (sinkTied(instruction) || makeThreeAddress(instruction) || hoistKill(instruction)) return;
    unfoldLoad(instruction);
  }

  /// Only if the other input dies here. If both do, it ties the one that is likelier to share the result's register.
  bool shouldCommute(const Instruction& instruction) {
    if (!instruction.has(Commutes)) return false;
    unsigned first = firstCommutable(instruction);
    if (!instruction.isTied(first) && !instruction.isTied(first + 1)) return false;
    Reg tied = instruction[instruction.tiedOperand()].reg;
    Reg other = instruction[instruction.isTied(first) ? first + 1 : first].reg;
    if (!other.isVirtual() || other == tied || !dies(other, instruction)) return false;
    if (!dies(tied, instruction)) return true;

    Reg destination = destinationOf(instruction.result());
    if (destination && info(tied).origin == destination) return false;
    if (destination && info(other).origin == destination) return true;
    // An input that arrives in some other fixed or carried register would drag the result there.
    if (destination && bool(info(tied).origin) != bool(info(other).origin)) return bool(info(tied).origin);
    bool isInLoop = info(tied).origin.isVirtual() || info(other).origin.isVirtual();
    if (isInLoop) return !info(tied).origin.isVirtual();
    return info(tied).readers > 1 && info(other).readers == 1;
  }

  bool areFlagsDeadAfter(const Instruction& instruction) const {
    return !physicals_.isLiveAfter(instruction, UnitSet::flags());
  }

  bool makeThreeAddress(Instruction& instruction) {
    if (!areFlagsDeadAfter(instruction)) return false;
    Instruction* untied = function_.target.threeAddressForm(function_, instruction);
    if (untied == nullptr) return false;
    untied->position = instruction.position;
    instruction.block()->insert(&instruction, untied);
    for (const Operand& operand : instruction.operands) {
      if (operand.isVirtual() && info(operand.reg).lastReader == &instruction) info(operand.reg).lastReader = untied;
    }
    info(untied->result()).definition = untied;
    instruction.erase();
    context_.count("two-address.three-address");
    return true;
  }

  /// Whether `moved` may trade places with every instruction from `first` up to, but not including, `end`.
  /// False if `end` is above `first`, as a last reader is once an earlier move has passed it.
  bool canCross(const Instruction& moved, const Instruction* first, const Instruction* end) const {
    if (!isMovable(moved) || moved.has(ReadsFlags) || (moved.has(WritesFlags) && !areFlagsDeadAfter(moved))) {
      return false;
    }
    unsigned crossed = 0;
    for (const Instruction* at = first; at != end; at = at->next()) {
      if (at == nullptr || ++crossed > maxCrossed || at->has(Calls | Terminator | SideEffect)) return false;
      if (shareWrittenRegister(function_, moved, *at) || mustStayOrdered(function_, moved, *at, false)) return false;
    }
    return true;
  }

  /// The last reader of the tied input, if it is a later instruction that does not want the register itself.
  Instruction* plainKill(const Instruction& instruction) {
    Reg input = instruction[instruction.tiedOperand()].reg;
    Instruction* kill = killOf(input);
    if (kill == nullptr || kill == &instruction || kill->is(op::Copy)) return nullptr;
    return kill->tiedOperand() >= 0 && (*kill)[kill->tiedOperand()].reg == input ? nullptr : kill;
  }

  bool sinkTied(Instruction& instruction) {
    Instruction* kill = plainKill(instruction);
    if (kill == nullptr || instruction.info().latency > 1 || instruction.mayLoad()) return false;
    if (!canCross(instruction, instruction.next(), kill->next()) ||
        (instruction.has(WritesFlags) && !areFlagsDeadAfter(*kill))) {
      return false;
    }
    instruction.block()->insert(kill->next(), &instruction);
    instruction.position = kill->position;
    info(instruction[instruction.tiedOperand()].reg).lastReader = &instruction;
    context_.count("two-address.sink-tied");
    return true;
  }

  bool hoistKill(Instruction& instruction) {
    Instruction* kill = plainKill(instruction);
    if (kill == nullptr || !canCross(*kill, &instruction, kill)) return false;
    if (kill->has(WritesFlags) && physicals_.isLiveBefore(instruction, UnitSet::flags())) return false;
    instruction.block()->insert(&instruction, kill);
    kill->position = instruction.position;
    info(instruction[instruction.tiedOperand()].reg).lastReader = &instruction;
    context_.count("two-address.hoist-kill");
    return true;
  }

  /// A load into the result's register costs no more than the copy that it replaces.
  void unfoldLoad(Instruction& instruction) {
    if (!instruction.has(Commutes) || instruction.isVolatile() || unfoldMemory(function_, instruction) == nullptr) {
      return;
    }
    commute(function_, instruction);
    context_.count("two-address.unfold-load");
  }

  MachineFunction& function_;
  const Context& context_;
  VirtualLiveness virtuals_;
  PhysicalLiveness physicals_;
  std::vector<Register> registers_;
  const Block* block_ = nullptr;
};

}  // namespace

void avoidTiedCopies(MachineFunction& function, const Context& context) {
  TieOptimiser optimiser(function, context);
  for (const Block* block : function.blocks) optimiser.improve(block);
}

}  // namespace backend
