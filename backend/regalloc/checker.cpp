#include "backend/regalloc/checker.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>

#include "backend/analysis/effects.h"
#include "backend/mir/target.h"
#include "backend/mir/text/text.h"
#include "support/errors.h"

namespace backend {
namespace {

constexpr unsigned maxParts = 4;

/// A physical register's id, or a number beyond those for one part of a spill slot.
using Place = uint32_t;
/// One part of an original register, virtual or physical.
using Name = uint32_t;

Name nameOf(Reg reg, unsigned part) {
  return reg.isVirtual() ? reg.id() * maxParts + part : reg.plus(static_cast<int>(part)).id() * maxParts;
}

Reg registerOf(Name name) {
  return Reg::physical(name / maxParts);
}

/// The place holds the named value.
using Fact = std::pair<Place, Name>;

/// A set of facts that can be searched by place and by name.
class Facts {
 public:
  explicit Facts(const std::vector<Fact>& facts) {
    for (auto [place, name] : facts) add(place, name);
  }

  bool holds(Place place, Name name) const { return byPlace_.contains({place, name}); }
  const std::set<Fact>& all() const { return byPlace_; }
  std::vector<Name> namesIn(Place place) const { return partners(byPlace_, place); }

  void add(Place place, Name name) {
    byPlace_.emplace(place, name);
    byName_.emplace(name, place);
  }
  void remove(Place place, Name name) {
    byPlace_.erase({place, name});
    byName_.erase({name, place});
  }
  void overwrite(Place place) {
    for (Name name : namesIn(place)) remove(place, name);
  }
  void forget(Name name) {
    for (Place place : partners(byName_, name)) remove(place, name);
  }

 private:
  static std::vector<uint32_t> partners(const std::set<Fact>& pairs, uint32_t key) {
    std::vector<uint32_t> found;
    for (auto pair = pairs.lower_bound({key, 0}); pair != pairs.end() && pair->first == key; ++pair) {
      found.push_back(pair->second);
    }
    return found;
  }

  std::set<Fact> byPlace_;
  std::set<std::pair<Name, Place>> byName_;
};

}  // namespace

class AllocationChecker::Simulation {
 public:
  explicit Simulation(const AllocationChecker& checker)
      : checker_(checker),
        function_(checker.function_),
        onEntry_(function_.blocks.size()),
        liveAt_(function_.registerCount()) {}

  /// Facts only ever shrink, so an operand that fails on the way would fail at the fixed point too.
  void run() {
    std::vector<Fact>& start = onEntry_[0].emplace();
    for (Place place = 0; place < Reg::physicalCount; ++place) {
      start.emplace_back(place, nameOf(Reg::physical(place), 0));
    }
    std::set<uint32_t> worklist = {0};
    while (!worklist.empty()) {
      const Block* block = function_.blocks[worklist.extract(worklist.begin()).value()];
      Facts facts(*onEntry_[block->index]);
      for (const Instruction& instruction : *block) step(facts, instruction);
      for (const Block* successor : block->successors) {
        if (meet(facts, successor)) worklist.insert(successor->index);
      }
    }
  }

 private:
  /// Returns whether the facts on entry to `block` changed.
  bool meet(const Facts& facts, const Block* block) {
    std::optional<std::vector<Fact>>& known = onEntry_[block->index];
    if (known) return std::erase_if(*known, [&](Fact fact) { return !facts.holds(fact.first, fact.second); }) > 0;

    auto live = checker_.liveIn_.find(block);
    bool isOriginal = live != checker_.liveIn_.end();
    if (isOriginal) checker_.liveness_.forEach(live->second, {}, [&](Reg reg) { liveAt_[reg.index()] = block; });
    known.emplace();
    for (Fact fact : facts.all()) {
      Reg reg = registerOf(fact.second);
      if (!isOriginal || reg.isPhysical() || liveAt_[reg.index()] == block) known->push_back(fact);
    }
    return true;
  }

  /// None for a constant that is read straight from its read-only home.
  std::optional<Place> placeOf(const Instruction& instruction, unsigned index) const {
    if (instruction[index].isReg()) return instruction[index].reg.id();
    Address address = instruction.address();
    if (!address.anchor.isSlot() || function_.slots[address.anchor.id].kind != Slot::Kind::Spill) return std::nullopt;
    return Reg::physicalCount + address.anchor.id * maxParts + address.offset / instruction.accessBytes();
  }

  unsigned bytesOf(Name name) const {
    Reg reg = registerOf(name);
    return reg.isVirtual() ? function_.classOf(reg).bytes : UnitSet::lowerBytes;
  }

  void step(Facts& facts, const Instruction& instruction) const {
    if (auto original = checker_.originals_.find(&instruction); original != checker_.originals_.end()) {
      checkInputs(facts, instruction, original->second);
      if (instruction.has(Calls)) applyCall(facts);
      defineResults(facts, instruction, original->second);
    } else if (auto again = checker_.rematerialised_.find(&instruction); again != checker_.rematerialised_.end()) {
      facts.overwrite(instruction.result().id());
      facts.add(instruction.result().id(), nameOf(again->second, 0));
    } else if (!instruction.is(op::Jump)) {
      applyMove(facts, instruction);
    }
  }

  void checkInputs(const Facts& facts, const Instruction& instruction, const std::vector<Operand>& originals) const {
    for (unsigned index = 0; index < originals.size(); ++index) {
      const Operand& original = originals[index];
      if (!original.isUse() || original.isUndefined) continue;
      if (original.isPhysical() && function_.target.registers.reserved.has(original.reg)) continue;
      std::optional<Place> place = placeOf(instruction, index);
      for (unsigned part = 0; place && part < original.count; ++part) {
        if (facts.holds(*place + part, nameOf(original.reg, original.part + part))) continue;
        support::internalError(fmt::format("operand {} has lost its value in allocation: b{}: {}", index,
                                           instruction.block()->index, printInstruction(function_, instruction)));
      }
    }
  }

  void applyCall(Facts& facts) const {
    for (Place place = 0; place < Reg::physicalCount; ++place) {
      if (!function_.target.convention.clobbered.has(Reg::physical(place))) continue;
      for (Name name : facts.namesIn(place)) {
        if (function_.target.convention.clobbered.overlaps(UnitSet::of(Reg::physical(place), bytesOf(name)))) {
          facts.remove(place, name);
        }
      }
    }
  }

  void defineResults(Facts& facts, const Instruction& instruction, const std::vector<Operand>& originals) const {
    for (unsigned index = 0; index < originals.size(); ++index) {
      const Operand& original = originals[index];
      if (!original.isDef) continue;
      // The first write to a tuple also gives the other parts their undefined values.
      bool startsTuple = original.isUndefined && original.isVirtual();
      unsigned first = startsTuple ? 0 : original.part;
      unsigned count = startsTuple ? function_.classOf(original.reg).count : original.count;
      Place place = placeOf(instruction, index).value_or(0) - original.part;
      for (unsigned part = first; part < first + count; ++part) {
        facts.forget(nameOf(original.reg, part));
        facts.overwrite(place + part);
        facts.add(place + part, nameOf(original.reg, part));
      }
    }
  }

  void applyMove(Facts& facts, const Instruction& move) const {
    std::optional<Place> to = placeOf(move, 0);
    std::optional<Place> from = placeOf(move, 1);
    support::require(to && from && (move.is(op::Copy) || move.is(op::Load) || move.is(op::Store)),
                     "the allocator added more than a move");
    std::vector<Name> names = facts.namesIn(*from);
    facts.overwrite(*to);
    for (Name name : names) {
      if (bytesOf(name) <= move.shape.bytes) facts.add(*to, name);
    }
  }

  const AllocationChecker& checker_;
  const MachineFunction& function_;
  std::vector<std::optional<std::vector<Fact>>> onEntry_;
  std::vector<const Block*> liveAt_;
};

AllocationChecker::AllocationChecker(const MachineFunction& function) : function_(function), liveness_(function) {
  for (const Block* block : function.blocks) {
    liveIn_[block] = liveness_.liveIn(block);
    for (const Instruction& instruction : *block) {
      originals_[&instruction].assign(instruction.operands.begin(), instruction.operands.end());
    }
  }
}

void AllocationChecker::check() const {
  Simulation(*this).run();
}

}  // namespace backend
