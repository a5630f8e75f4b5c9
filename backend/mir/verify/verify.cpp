#include "backend/mir/verify/verify.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "backend/analysis/control_flow.h"
#include "backend/analysis/def_use.h"
#include "backend/analysis/effects.h"
#include "backend/analysis/physical_liveness.h"
#include "backend/analysis/virtual_liveness.h"
#include "backend/mir/target.h"
#include "backend/mir/text/text.h"
#include "backend/mir/verify/verify_operands.h"
#include "support/errors.h"

namespace backend {
namespace {

/// Each check returns false once it has recorded a flaw.
class Verifier {
 public:
  explicit Verifier(const MachineFunction& function) : function_(function) {}

  std::optional<Flaw> run() {
    if (checkBlocks() && checkFrameRequests() && checkVirtualValues()) checkPhysicalValues();
    return std::move(flaw_);
  }

 private:
  bool fail(const Instruction* instruction, std::string message) {
    flaw_ = Flaw{instruction, std::move(message)};
    return false;
  }

  bool checkBlocks() {
    if (!function_.entry()->predecessors.empty()) {
      return fail(function_.entry()->predecessors[0]->terminator(), "nothing may branch to the entry block");
    }
    support::DepthFirstSearch search(graphOf(function_));
    for (const Block* block : function_.blocks) {
      if (!search.reaches(block->index)) return fail(block->first(), "no path reaches this block");
      for (const Instruction& instruction : *block) {
        if (const char* message = operandFlaw(function_, instruction)) return fail(&instruction, message);
        if (instruction.isTerminator() != (instruction.next() == nullptr)) {
          return fail(&instruction, "a block has one terminator, at its end");
        }
        if (instruction.is(op::Phi) && !checkPhi(instruction)) return false;
      }
      if (!hasCurrentEdges(block)) return fail(block->terminator(), "the block's list of successors is out of date");
    }
    return true;
  }

  static bool hasCurrentEdges(const Block* block) {
    std::vector<Block*> targets;
    std::unordered_set<const Block*> seen;
    for (const Operand& operand : block->terminator()->operands) {
      if (operand.isBlock() && seen.insert(operand.block).second) targets.push_back(operand.block);
    }
    return std::ranges::equal(targets, block->successors);
  }

  bool checkPhi(const Instruction& phi) {
    if (phi.previous() != nullptr && !phi.previous()->is(op::Phi)) return fail(&phi, "phis must open their block");
    std::vector<Block*> sources;
    for (size_t index = 0; index < phi.incomingCount(); ++index) sources.push_back(phi.incomingBlock(index));
    std::ranges::sort(sources, {}, &Block::index);
    if (sources.empty() || !std::ranges::equal(sources, phi.block()->predecessors)) {
      return fail(&phi, "a phi needs one value for each predecessor");
    }
    return true;
  }

  /// Every path must pass a prologue, then an epilogue, and so on, and leave the function with no frame.
  bool checkFrameRequests() {
    if (function_.movesStackPointer && !function_.hasFramePointer) {
      return fail(nullptr, "a function that moves its stack pointer needs a frame pointer");
    }
    auto hasRequest = [](const Block* block) { return block->savesFrame || block->restoresFrame; };
    if (std::ranges::none_of(function_.blocks, hasRequest)) return true;
    if (function_.form != Form::Physical) {
      return fail(nullptr, "only the physical form may place prologues and epilogues");
    }
    std::vector<std::optional<bool>> enteredWithFrame(function_.blocks.size());
    enteredWithFrame[0] = false;
    for (support::Node node : support::DepthFirstSearch(graphOf(function_)).reversePostorder) {
      const Block* block = function_.blocks[node];
      bool hasFrame = enteredWithFrame[node].value_or(false);
      if (!followFrame(block, hasFrame)) return false;
      for (const Block* successor : block->successors) {
        std::optional<bool>& entered = enteredWithFrame[successor->index];
        if (entered.value_or(hasFrame) != hasFrame) {
          return fail(successor->first(), "only some paths to this block have a frame");
        }
        entered = hasFrame;
      }
    }
    return true;
  }

  /// Takes `hasFrame` from the top of the block to its bottom.
  bool followFrame(const Block* block, bool& hasFrame) {
    if (hasFrame && block->savesFrame) return fail(block->first(), "this block builds a second frame");
    hasFrame = hasFrame || block->savesFrame;
    for (const Instruction& instruction : *block) {
      if (!hasFrame && (instruction.has(Calls) || instruction.anchor().isSlot())) {
        return fail(&instruction, "this instruction needs the frame");
      }
    }
    if (!hasFrame && block->restoresFrame) return fail(block->terminator(), "there is no frame to remove here");
    hasFrame = hasFrame && !block->restoresFrame;
    if (hasFrame && block->successors.empty() && !block->terminator()->is(op::Unreachable)) {
      return fail(block->terminator(), "this leaves the function without an epilogue");
    }
    return true;
  }

  bool checkVirtualValues() {
    if (function_.form == Form::Ssa) return checkSsa();
    if (function_.form >= Form::Physical) return true;
    // A register may now have several definitions, but every path to a read must still pass one.
    VirtualLiveness liveness(function_);
    Reg unset;
    liveness.forEach(liveness.liveIn(function_.entry()), {}, [&](Reg reg) { unset = reg; });
    return !unset || fail(firstReaderOf(unset), fmt::format("%{} is not defined on every path", unset.index()));
  }

  const Instruction* firstReaderOf(Reg reg) const {
    for (const Block* block : function_.blocks) {
      for (const Instruction& instruction : *block) {
        if (instruction.reads(reg)) return &instruction;
      }
    }
    return nullptr;
  }

  bool checkSsa() {
    numberInstructions(function_);
    DefUse defUse(function_);
    support::DominatorTree dominators(graphOf(function_));
    for (const Block* block : function_.blocks) {
      for (const Instruction& instruction : *block) {
        for (size_t index = 0; index < instruction.operands.size(); ++index) {
          if (!checkSsaOperand(defUse, dominators, instruction, index)) return false;
        }
      }
    }
    return true;
  }

  bool checkSsaOperand(const DefUse& defUse, const support::DominatorTree& dominators, const Instruction& instruction,
                       size_t index) {
    const Operand& operand = instruction[index];
    if (!operand.isVirtual()) return true;
    const Instruction* definition = defUse.definition(operand.reg);
    if (operand.isDef) return definition == &instruction || fail(definition, "a register is defined twice in SSA form");
    if (operand.isUndefined) return true;

    const Instruction* reader = instruction.is(op::Phi) ? instruction[index + 1].block->terminator() : &instruction;
    if (definition == nullptr || !comesBefore(dominators, *definition, *reader)) {
      return fail(&instruction, fmt::format("%{} is not defined on every path to this use", operand.reg.index()));
    }
    if (instruction.is(op::Widen) && !clearsUpperHalf(function_, *definition)) {
      return fail(&instruction, "the producer of this operand does not clear its upper half");
    }
    return true;
  }

  static bool comesBefore(const support::DominatorTree& dominators, const Instruction& a, const Instruction& b) {
    return a.block() == b.block() ? a.position < b.position : dominators.dominates(a.block()->index, b.block()->index);
  }

  /// Nothing may read what a call destroyed, or what the caller never set.
  bool checkPhysicalValues() {
    if (function_.form == Form::Final) return true;  // Undefined values are no longer marked.
    const CallingConvention& convention = function_.target.convention;
    PhysicalLiveness liveness(function_);
    for (const Block* block : function_.blocks) {
      UnitSet live = liveness.liveOut(block);
      for (const Instruction& instruction : block->reversed()) {
        if (instruction.has(Calls)) {
          UnitSet lost = (live & convention.clobbered) - function_.target.registers.reserved;
          for (const Operand& operand : instruction.operands) {
            if (operand.isDef && operand.isPhysical()) lost -= operand.writtenUnits();
          }
          if (!lost.empty()) {
            return fail(&instruction, fmt::format("this call destroys {}, which is read later", nameOfUnit(*lost)));
          }
        }
        live = liveness.stepBack(live, instruction);
      }
    }
    UnitSet unset = liveness.liveIn(function_.entry()) - unitsSetByCaller();
    return unset.empty() || fail(nullptr, fmt::format("{} is read before anything writes it", nameOfUnit(*unset)));
  }

  UnitSet unitsSetByCaller() const {
    const CallingConvention& convention = function_.target.convention;
    UnitSet units = function_.target.registers.reserved | convention.preserved;
    for (Bank bank : {Bank::General, Bank::Vector}) {
      for (Reg reg : convention.arguments[bank]) units |= UnitSet::whole(reg);
    }
    return convention.resultAddress ? units | UnitSet::whole(convention.resultAddress) : units;
  }

  std::string_view nameOfUnit(unsigned unit) const {
    if (unit == UnitSet::flagsUnit) return "the flags register";
    return function_.target.registers.names[unit < Reg::physicalCount ? unit : unit - UnitSet::upperOffset];
  }

  const MachineFunction& function_;
  std::optional<Flaw> flaw_;
};

}  // namespace

std::optional<Flaw> findFlaw(const MachineFunction& function) {
  return Verifier(function).run();
}

void verify(const MachineFunction& function) {
  std::optional<Flaw> flaw = findFlaw(function);
  if (!flaw) return;
  if (flaw->instruction == nullptr) support::internalError(flaw->message);
  support::internalError(fmt::format("{}: b{}: {}", flaw->message, flaw->instruction->block()->index,
                                     printInstruction(function, *flaw->instruction)));
}

}  // namespace backend
