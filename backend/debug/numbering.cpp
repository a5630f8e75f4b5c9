#include "backend/debug/numbering.h"

#include <utility>

#include "backend/analysis/effects.h"
#include "backend/mir/debug_values.h"
#include "backend/mir/function.h"

namespace backend {
namespace {

using ir::DebugValue;
using Kind = DebugValue::Kind;

constexpr unsigned maxSteps = 64;
/// How far above a copy from a physical register its writer is looked for.
constexpr unsigned maxDistance = 32;

class Numbering {
 public:
  Numbering(MachineFunction& function, bool notesBirths)
      : function_(function), debug_(*function.debug), notesBirths_(notesBirths), registers_(function.registerCount()) {
    for (const Block* block : function.blocks) {
      for (const Instruction& instruction : *block) noteDefinition(instruction);
    }
    for (const DebugValues::Birth& birth : debug_.bornAtStart[function.entry()]) {
      if (birth.value >= registers_.size()) registers_.resize(birth.value + 1);
      registers_[birth.value].isBorn = true;
    }
  }

  void run() {
    for (ir::DebugPart& part : debug_.parts) part.home = restate(part.home);
    for (ir::DebugPoint& point : debug_.points) {
      for (ir::DebugBinding& binding : point.bindings) binding.value = restate(binding.value);
      std::erase_if(point.bindings,
                    [&](const auto& binding) { return !binding.value && !debug_.parts[binding.part].home; });
    }
    debug_.replacements = {};
  }

 private:
  struct Register {
    const Instruction* definition = nullptr;  ///< The last: a tied instruction follows the copy of its input.
    bool joinsPaths = false;                  ///< Defined in several blocks, as what a phi has become.
    bool isBorn = false;
  };

  void noteDefinition(const Instruction& instruction) {
    if (!instruction.result().isVirtual()) return;
    Register& defined = registers_[instruction.result().index()];
    if (defined.definition != nullptr && defined.definition->block() != instruction.block()) defined.joinsPaths = true;
    defined.definition = &instruction;
  }

  /// Follows a register upwards until it is a constant, a slot's address, or the place where the value is born.
  DebugValue restate(DebugValue value) {
    for (unsigned step = 0; step < maxSteps && value.kind == Kind::Register; ++step) {
      if (value.number >= registers_.size()) return {};
      if (registers_[value.number].isBorn) return value;
      const Instruction* definition = registers_[value.number].definition;
      if (auto replaced = debug_.replacements.find(value.number); replaced != debug_.replacements.end()) {
        value.number = replaced->second;
      } else if (definition == nullptr || definition->is(op::Undef)) {
        return {};
      } else if (definition->is(op::Imm) || definition->is(op::FImm)) {
        return DebugValue::constant(value.addend).plus(zeroExtended((*definition)[1].value, definition->shape.bytes));
      } else if (definition->is(op::Lea) && definition->anchor().isSlot() && !definition->address().index) {
        return DebugValue{Kind::Slot, definition->anchor().id, nullptr, definition->address().offset}.plus(
            value.addend);
      } else if (isPlainCopy(*definition)) {
        value.number = (*definition)[1].reg.index();
      } else {
        noteBirth(value.number, *definition);
        return value;
      }
    }
    return value.kind == Kind::Register ? DebugValue() : value;
  }

  bool isPlainCopy(const Instruction& instruction) const {
    if (!instruction.is(op::Copy) || !instruction[1].isVirtual()) return false;
    return !registers_[instruction[1].reg.index()].joinsPaths && function_.classOf(instruction[1].reg).count == 1;
  }

  /// A copy may vanish, so its value is taken to be born in its source.
  void noteBirth(uint32_t value, const Instruction& definition) {
    Reg source = definition.is(op::Copy) ? definition[1].reg : Reg();
    const Instruction* writer = source.isPhysical() ? writerOf(source, definition) : &definition;
    if (writer == nullptr && definition.block() == function_.entry()) {
      debug_.bornAtStart[definition.block()].push_back({value, source});
    } else if (!notesBirths_ || writer == nullptr) {
      return;
    } else if (source.isVirtual() && registers_[source.index()].joinsPaths) {
      debug_.bornAtStart[definition.block()].push_back({value, source});
    } else {
      debug_.bornAfter[writer].push_back({value, source.isPhysical() ? source : Reg()});
    }
    registers_[value].isBorn = true;
  }

  /// Null if nothing in the block writes the register first; the copy itself if the search gives up.
  const Instruction* writerOf(Reg physical, const Instruction& copy) const {
    const Instruction* at = copy.previous();
    for (unsigned distance = 0; at != nullptr && !writtenUnits(function_, *at).has(physical); at = at->previous()) {
      if (++distance > maxDistance) return &copy;
    }
    return at;
  }

  MachineFunction& function_;
  DebugValues& debug_;
  bool notesBirths_;
  std::vector<Register> registers_;
};

}  // namespace

void settleDebugValues(MachineFunction& function) {
  Numbering(function, false).run();
}

void noteBirths(MachineFunction& function) {
  Numbering(function, true).run();
}

}  // namespace backend
