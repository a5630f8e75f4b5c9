#include "backend/regalloc/fast_alloc.h"

#include <algorithm>
#include <optional>

#include "backend/analysis/physical_liveness.h"
#include "backend/mir/context.h"
#include "backend/regalloc/checker.h"
#include "backend/regalloc/spill_code.h"
#include "support/errors.h"

namespace backend {
namespace {

constexpr unsigned maxCopyChain = 3;
// The cost of taking a register from a value.
constexpr int costIfStoredAnyway = 50;
constexpr int costIfNotStored = 100;
constexpr int hintDiscount = 20;
constexpr int impossible = 1 << 20;

class FastAllocator {
 public:
  FastAllocator(MachineFunction& function, const Context& context)
      : function_(function),
        context_(context),
        usable_(usableRegisters(function, context)),
        values_(function.registerCount()) {
    for (Bank bank : {Bank::General, Bank::Vector}) {
      for (Reg reg : usable_[bank]) usableUnits_ |= UnitSet::whole(reg);
    }
  }

  void run() {
    survey();
    PhysicalLiveness liveness(function_);
    for (Block* block : function_.blocks) {
      block_ = block;
      fixed_ = liveness.liveOut(block);
      for (Instruction& instruction : block->reversed()) allocate(instruction);
      below_ = block->first();
      evictAll(usableUnits_);
    }
  }

 private:
  struct Value {
    Reg home;  ///< Where the code below expects it, if anywhere.
    Reg copiedFrom;
    std::optional<SlotId> slot;
    const Block* lastDefinedIn = nullptr;
    const Block* lastStoredIn = nullptr;
    bool crossesBlocks = false;
    bool isReloaded = false;  ///< Between here and its next definition.
  };

  /// A value crosses blocks if some block reads it before writing it.
  void survey() {
    for (const Block* block : function_.blocks) {
      for (const Instruction& instruction : *block) {
        for (const Operand& operand : instruction.operands) {
          if (!operand.isVirtual() || operand.isUndefined || (operand.isDef && !function_.keepsOtherParts(operand))) {
            continue;
          }
          if (value(operand.reg).lastDefinedIn != block) value(operand.reg).crossesBlocks = true;
        }
        for (const Operand& operand : instruction.operands) {
          if (operand.isVirtual() && operand.isDef) value(operand.reg).lastDefinedIn = block;
        }
        if (instruction.is(op::Copy) && instruction[0].isVirtual()) {
          value(instruction.result()).copiedFrom = instruction[1].reg;
        }
      }
    }
  }

  Value& value(Reg reg) { return values_[reg.index()]; }
  bool needsStore(Reg reg) {
    return value(reg).isReloaded || (value(reg).crossesBlocks && value(reg).lastStoredIn != block_);
  }
  UnitSet unitsOf(Reg reg) { return UnitSet::whole(value(reg).home, function_.classOf(reg).count); }

  SlotId slotOf(Reg reg) {
    std::optional<SlotId>& slot = value(reg).slot;
    if (!slot) slot = newSpillSlot(function_, function_.classOf(reg));
    return *slot;
  }

  /// The registers that an instruction names itself.
  struct FixedRegisters {
    UnitSet written;
    UnitSet read;
    UnitSet early;
  };

  static FixedRegisters fixedRegistersOf(const Instruction& instruction) {
    FixedRegisters named;
    for (const Operand& operand : instruction.operands) {
      if (!operand.isPhysical()) continue;
      (operand.isDef ? named.written : named.read) |= operand.writtenUnits();
      if (operand.isEarly) named.early |= operand.writtenUnits();
    }
    return named;
  }

  /// Goes backwards in time: results, then what a call destroys, then inputs.
  void allocate(Instruction& instruction) {
    below_ = instruction.next();
    auto [written, read, early] = fixedRegistersOf(instruction);

    // A result that is also an input keeps its register, so that must not be a fixed input.
    locked_ = instruction.is(op::Copy) ? written : written | read;
    evictAll(locked_);
    for (Operand& operand : instruction.operands) {
      if (operand.isVirtual() && operand.isDef) early |= allocateResult(instruction, operand);
    }
    fixed_ -= written;

    if (instruction.has(Calls)) {
      evictClobbered();
      fixed_ -= function_.target.convention.clobbered;
    }

    evictAll(read);
    fixed_ |= read;
    locked_ = early;
    for (const Operand& operand : instruction.operands) {
      if (operand.isVirtual() && value(operand.reg).home) locked_ |= unitsOf(operand.reg);
    }
    for (Operand& operand : instruction.operands) {
      if (operand.isVirtual()) allocateInput(instruction, operand);
    }
  }

  /// Returns the units that inputs must avoid.
  UnitSet allocateResult(Instruction& instruction, Operand& operand) {
    Reg reg = operand.reg;
    if (!value(reg).home) choose(reg, instruction.is(op::Copy) ? instruction[1].reg : Reg());
    Reg home = value(reg).home;
    UnitSet units = unitsOf(reg);
    locked_ |= units;
    if (needsStore(reg)) {
      Builder builder(function_, block_, instruction.next());
      emitSpill(builder, slotOf(reg), home, function_.classOf(reg));
      context_.count("fast-alloc.spill");
    }
    value(reg).isReloaded = false;
    value(reg).lastStoredIn = block_;
    bool isAlsoInput =
        function_.keepsOtherParts(operand) || (&operand == &instruction[0] && instruction.tiedOperand() >= 0);
    if (!isAlsoInput) release(reg);
    assignRegister(operand, home);
    return isAlsoInput || operand.isEarly ? units : UnitSet();
  }

  void allocateInput(const Instruction& instruction, Operand& operand) {
    Reg reg = operand.reg;
    bool wasLive = bool(value(reg).home);
    if (!wasLive) choose(reg, instruction.is(op::Copy) ? instruction[0].reg : Reg());
    locked_ |= unitsOf(reg);
    assignRegister(operand, value(reg).home);
    bool isTied = &operand - instruction.operands.data() == instruction.tiedOperand();
    if (operand.isUndefined && (!wasLive || isTied)) release(reg);
  }

  /// The physical register that `reg` is, lives in, or is a copy of.
  Reg hintFrom(Reg reg) {
    for (unsigned step = 0; step < maxCopyChain && reg.isVirtual(); ++step) {
      reg = value(reg).home ? value(reg).home : value(reg).copiedFrom;
    }
    return reg.isPhysical() ? reg : Reg();
  }

  int costOf(Reg candidate, RegClass regClass) {
    if (!candidate || candidate.bank() != regClass.bank || candidate.number() + regClass.count > Reg::perBank) {
      return impossible;
    }
    UnitSet units = UnitSet::whole(candidate, regClass.count);
    if (!usableUnits_.includes(units) || units.overlaps(locked_ | fixed_)) return impossible;
    int cost = 0;
    for (int part = 0; part < regClass.count; ++part) {
      if (Reg owner = owners_[candidate.plus(part).id()]) {
        cost += needsStore(owner) ? costIfStoredAnyway : costIfNotStored;
      }
    }
    return cost;
  }

  /// Gives `reg` the register that costs least to take. `otherEnd` is that of the copy in hand, if any.
  void choose(Reg reg, Reg otherEnd) {
    RegClass regClass = function_.classOf(reg);
    Reg best;
    int bestCost = impossible - hintDiscount;
    auto consider = [&](Reg candidate, int discount) {
      int cost = costOf(candidate, regClass) - discount;
      if (cost >= bestCost) return;
      best = candidate;
      bestCost = cost;
    };
    for (Reg hint : {hintFrom(otherEnd), hintFrom(reg)}) consider(hint, hintDiscount);
    Reg bestHint = best;
    for (Reg candidate : usable_[regClass.bank]) {
      if (bestCost <= 0) break;
      consider(candidate, 0);
    }
    support::require(bool(best), "an instruction needs more registers than there are");
    if (best == bestHint) context_.count("fast-alloc.hint");
    evictAll(UnitSet::whole(best, regClass.count));
    value(reg).home = best;
    std::fill_n(&owners_[best.id()], regClass.count, reg);
    occupied_ |= unitsOf(reg);
  }

  void release(Reg reg) {
    occupied_ -= unitsOf(reg);
    std::fill_n(&owners_[value(reg).home.id()], function_.classOf(reg).count, Reg());
    value(reg).home = Reg();
  }

  /// Frees its register above this point. The code below still finds it there, thanks to a reload.
  void evict(Reg reg) {
    Builder builder(function_, block_, below_);
    emitReload(builder, value(reg).home, slotOf(reg), function_.classOf(reg));
    context_.count("fast-alloc.reload");
    value(reg).isReloaded = true;
    release(reg);
  }

  void evictAll(UnitSet units) {
    UnitSet taken = units & occupied_;
    for (unsigned unit : taken) {
      if (unit < Reg::physicalCount && owners_[unit]) evict(owners_[unit]);
    }
  }

  void evictClobbered() {
    for (unsigned unit : occupied_) {
      if (unit >= Reg::physicalCount || !owners_[unit]) continue;
      UnitSet held = UnitSet::of(Reg::physical(unit), function_.classOf(owners_[unit]).bytes);
      if (function_.target.convention.clobbered.overlaps(held)) evict(owners_[unit]);
    }
  }

  MachineFunction& function_;
  const Context& context_;
  RegistersByBank usable_;
  UnitSet usableUnits_;
  std::vector<Value> values_;
  std::array<Reg, Reg::physicalCount> owners_;
  UnitSet occupied_;  ///< By virtual registers.
  UnitSet fixed_;     ///< By physical ones that the code below reads.
  UnitSet locked_;    ///< By the instruction in hand.
  Block* block_ = nullptr;
  Instruction* below_ = nullptr;  ///< Reloads go before it.
};

}  // namespace

bool runFastAlloc(MachineFunction& function, Context& context) {
  std::optional<AllocationChecker> checker;
  if (context.verify) checker.emplace(function);
  FastAllocator(function, context).run();
  if (checker) checker->check();
  context.count("fast-alloc.coalesced", finishCopies(function));
  return true;
}

}  // namespace backend
