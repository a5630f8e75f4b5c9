#include "backend/passes/ssa/machine_licm.h"

#include <algorithm>
#include <climits>

#include "backend/analysis/def_use.h"
#include "backend/analysis/effects.h"
#include "backend/analysis/physical_liveness.h"
#include "backend/analysis/pressure.h"
#include "backend/analysis/virtual_liveness.h"
#include "backend/mir/context.h"
#include "backend/mir/target.h"
#include "backend/utils/cfg_edit.h"
#include "backend/utils/motion.h"
#include "backend/utils/rewrite.h"
#include "backend/utils/twins.h"

namespace backend {
namespace {

/// In a loop with more loads and stores, every load is taken to conflict with one.
constexpr size_t maxAccesses = 64;
/// Beneath a branch with this many targets, a block is too unlikely to run.
constexpr size_t manyTargets = 25;
/// An instruction this slow is worth hoisting even if its result is then spilled.
constexpr unsigned slowLatency = 8;
/// A register with more users is assumed to have one that gains from hoisting.
constexpr size_t maxUsersExamined = 16;

/// The analyses of the whole function, which hoisting keeps true.
struct Analyses {
  explicit Analyses(const MachineFunction& function)
      : flow(function), dominators(flow.graph), defUse(function), liveness(function), pressure(function) {}

  ControlFlow flow;
  support::DominatorTree dominators;
  DefUse defUse;
  PhysicalLiveness liveness;
  RegisterPressure pressure;
};

/// Hoists from the blocks of one loop, not counting its inner loops: what could not leave them cannot leave it.
class LoopHoister {
 public:
  LoopHoister(MachineFunction& function, Context& context, Analyses& analyses, support::CycleId id, Block* preheader)
      : function_(function),
        context_(context),
        analyses_(analyses),
        defUse_(analyses.defUse),
        id_(id),
        loop_(analyses.flow.cycles[id]),
        preheader_(preheader),
        twins_(function) {}

  bool run() {
    survey();
    for (Instruction& instruction : *preheader_) {
      if (mayHaveTwin(instruction)) twins_.add(instruction);
    }
    for (support::Node node : loop_.nodes) {
      if (!isWorthVisiting(node)) continue;
      for (Instruction& instruction : *function_.blocks[node]) visit(instruction);
    }
    if (!hoisted_.empty()) reuseInColdBlocks();
    for (support::Node node : loop_.nodes) {
      for (Bank bank : {Bank::General, Bank::Vector}) {
        analyses_.pressure.add(function_.blocks[node], bank, of(bank).added);
      }
    }
    return changed_;
  }

 private:
  struct Registers {
    int room = 0;  ///< In the loop's busiest block, before hoisting.
    int added = 0;
  };

  Registers& of(Bank bank) { return registers_[static_cast<unsigned>(bank)]; }
  bool hasRoom(Bank bank) { return of(bank).added < of(bank).room; }
  bool isInside(const Block* block) const { return analyses_.flow.cycles.contains(id_, block->index); }

  void survey() {
    for (Bank bank : {Bank::General, Bank::Vector}) of(bank).room = analyses_.pressure.room(loop_, bank);
    for (support::Node node : loop_.nodes) {
      const Block* block = function_.blocks[node];
      auto endsIteration = [&](const Block* next) { return next->index == loop_.header || !isInside(next); };
      if (std::ranges::any_of(block->successors, endsIteration)) {
        lastCertain_ = lastCertain_ == support::noNode ? node : analyses_.dominators.nearestCommon(lastCertain_, node);
      }
      for (const Instruction& instruction : *block) {
        if (instruction.has(Calls | SideEffect) || instruction.isVolatile()) hasBarrier_ = true;
        if (instruction.mayLoad() || instruction.mayStore()) accesses_.push_back(&instruction);
        if (instruction.mayStore()) hasStore_ = true;
      }
    }
  }

  bool isWorthVisiting(support::Node node) const {
    const ControlFlow& flow = analyses_.flow;
    if (flow.cycles.innermost(node) != id_ || flow.frequencies.of(node) < flow.frequency(preheader_)) return false;
    return function_.blocks[analyses_.dominators.parent(node)]->successors.size() < manyTargets;
  }

  /// A block that is not worth hoisting from may still use what has been hoisted, at no cost.
  void reuseInColdBlocks() {
    for (support::Node node : loop_.nodes) {
      if (analyses_.flow.cycles.innermost(node) != id_ || isWorthVisiting(node)) continue;
      for (Instruction& instruction : *function_.blocks[node]) {
        Instruction* twin = mayHaveTwin(instruction) ? twins_.find(instruction) : nullptr;
        if (hoisted_.contains(twin)) reuse(instruction, *twin);
      }
    }
  }

  /// A call or an inner loop on the way might never finish.
  bool isCertainToRun(const Instruction& instruction) const {
    support::Node node = instruction.block()->index;
    if (hasBarrier_ || (!loop_.children.empty() && node != loop_.header)) return false;
    return analyses_.dominators.dominates(node, lastCertain_);
  }

  bool hasInvariantInputs(const Instruction& instruction) const {
    Reg steady = function_.movesStackPointer ? Reg() : function_.target.registers.stackPointer;
    return std::ranges::all_of(instruction.operands, [&](const Operand& operand) {
      if (operand.isPhysical()) return !operand.isDef && operand.reg == steady;
      if (!operand.isUse()) return true;
      const Instruction* definition = defUse_.definition(operand.reg);
      return definition == nullptr || !isInside(definition->block());
    });
  }

  /// Whether the loop may write the bytes of a load, or touch those of a store.
  bool conflictsInLoop(const Instruction& access) const {
    if (access.facts().isReadOnly) return false;
    if (hasBarrier_ || (hasStore_ && accesses_.size() > maxAccesses)) return true;
    auto conflicts = [&](const Instruction* other) {
      return other != &access && mustStayOrdered(function_, access, *other, true);
    };
    return hasStore_ && std::ranges::any_of(accesses_, conflicts);
  }

  bool mayHaveTwin(const Instruction& instruction) const {
    return (!instruction.mayLoad() || instruction.facts().isReadOnly) &&
           onlyComputesResult(instruction, analyses_.liveness);
  }

  bool canHoist(const Instruction& instruction) const {
    if (instruction.is(op::Undef) || !hasInvariantInputs(instruction)) return false;
    bool readsStackPointer = instruction.is(op::Copy) && instruction[1].isPhysical();
    if (!readsStackPointer && !onlyComputesResult(instruction, analyses_.liveness)) return false;
    if (instruction.has(WritesFlags) && analyses_.liveness.liveOut(preheader_).hasFlags()) return false;
    if (instruction.mayLoad() && conflictsInLoop(instruction)) return false;
    return !mayTrap(function_, instruction) || isCertainToRun(instruction);
  }

  /// Hoisting a cheap instruction gains nothing if a copy takes its place: for a phi, an argument or a tied operand.
  bool wouldLeaveCopies(const Instruction& instruction) const {
    Reg result = instruction.result();
    auto needsCopy = [&](const Instruction* user) {
      if (user->is(op::Phi) || (user->is(op::Copy) && (*user)[0].isPhysical())) return true;
      bool overwritesIt = user->tiedOperand() >= 0 && (*user)[user->tiedOperand()].reg == result;
      return overwritesIt && !user->has(Commutes) && !hasOnlyThisVariantInput(*user, result);
    };
    std::span<Instruction* const> users = defUse_.users(result);
    return users.size() <= maxUsersExamined && std::ranges::all_of(users, needsCopy);
  }

  /// Whether `user` could follow `reg` out of the loop.
  bool hasOnlyThisVariantInput(const Instruction& user, Reg reg) const {
    return std::ranges::none_of(user.operands, [&](const Operand& operand) {
      const Instruction* definition = operand.isUse() && operand.reg != reg ? defUse_.definition(operand.reg) : nullptr;
      return definition != nullptr && isInside(definition->block());
    });
  }

  /// How many registers of `bank` stop living through the loop once the instruction has left it.
  int freedRegisters(const Instruction& instruction, Bank bank) const {
    return static_cast<int>(std::ranges::count_if(instruction.operands, [&](const Operand& operand) {
      return operand.isUse() && defUse_.hasOneUse(operand.reg) && function_.bankOf(operand.reg) == bank;
    }));
  }

  bool paysToHoist(const Instruction& instruction) {
    if (function_.target.isCheap(instruction) && wouldLeaveCopies(instruction)) return false;
    Bank bank = function_.bankOf(instruction.result());
    return hasRoom(bank) || freedRegisters(instruction, bank) > 0 || instruction.info().latency >= slowLatency;
  }

  void visit(Instruction& instruction) {
    if (instruction.is(op::Store)) {
      hoistStore(instruction);
    } else if (instruction.result() && canHoist(instruction)) {
      hoist(instruction, instruction.mayLoad() ? "machine-licm.load" : "machine-licm.hoist");
    } else if (instruction.mayLoad() && instruction.anchor().kind == Anchor::Kind::Constant) {
      hoistConstantOperand(instruction);
    }
  }

  void hoist(Instruction& instruction, std::string_view statistic) {
    bool isShareable = mayHaveTwin(instruction);
    if (Instruction* twin = isShareable ? twins_.find(instruction) : nullptr) {
      if (hoisted_.contains(twin) || paysToHoist(instruction)) reuse(instruction, *twin);
      return;
    }
    if (!paysToHoist(instruction)) return;
    for (Bank bank : {Bank::General, Bank::Vector}) of(bank).added -= freedRegisters(instruction, bank);
    RegClass regClass = function_.classOf(instruction.result());
    of(regClass.bank).added += regClass.count;
    moveBefore(instruction, *preheader_->terminator());
    hoisted_.insert(&instruction);
    if (isShareable) twins_.add(instruction);
    record(statistic);
  }

  void reuse(Instruction& instruction, const Instruction& twin) {
    replaceByTwin(defUse_, instruction, twin);
    RegClass regClass = function_.classOf(twin.result());
    if (hoisted_.insert(&twin).second) of(regClass.bank).added += regClass.count;
    record("machine-licm.cse");
  }

  void hoistStore(Instruction& store) {
    if (!hasInvariantInputs(store) || !isCertainToRun(store) || conflictsInLoop(store)) return;
    moveBefore(store, *preheader_->terminator());
    record("machine-licm.invariant-store");
  }

  /// `%y = fmul %x, [pool]` becomes a load before the loop and `%y = fmul %x, %k` in it.
  void hoistConstantOperand(Instruction& instruction) {
    const OperandSpec& spec = instruction.info().specs[instruction.memoryOperand()];
    Address address = instruction.address();
    if (address.base || address.index || !hasRoom(spec.takesGeneral ? Bank::General : Bank::Vector)) return;
    defUse_.remove(instruction);
    Instruction* load = unfoldMemory(function_, instruction);
    defUse_.add(instruction);
    if (load == nullptr) return;
    defUse_.add(*load);
    record("machine-licm.unfold-load");
    hoist(*load, "machine-licm.load");
  }

  void record(std::string_view statistic) {
    context_.count(statistic);
    changed_ = true;
  }

  MachineFunction& function_;
  Context& context_;
  Analyses& analyses_;
  DefUse& defUse_;
  support::CycleId id_;
  const support::Cycle& loop_;
  Block* preheader_;
  TwinTable twins_;
  std::unordered_set<const Instruction*> hoisted_;  ///< Their results already live through the loop.

  std::array<Registers, bankCount> registers_;
  support::Node lastCertain_ = support::noNode;  ///< The last block that every iteration reaches.
  std::vector<const Instruction*> accesses_;
  bool hasStore_ = false;
  bool hasBarrier_ = false;
  bool changed_ = false;
};

}  // namespace

bool runMachineLicm(MachineFunction& function, Context& context) {
  if (!mayHaveCycle(function)) return false;
  bool changed = addPreheaders(function);
  Analyses analyses(function);
  for (support::CycleId id = 0; id < analyses.flow.cycles.cycles().size(); ++id) {
    Block* preheader = preheaderOf(function, analyses.flow.cycles, id);
    if (preheader != nullptr && LoopHoister(function, context, analyses, id, preheader).run()) changed = true;
  }
  return changed;
}

}  // namespace backend
