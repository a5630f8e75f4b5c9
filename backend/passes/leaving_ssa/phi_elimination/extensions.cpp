#include "backend/passes/leaving_ssa/phi_elimination/extensions.h"

#include <algorithm>

#include "backend/analysis/def_use.h"
#include "backend/analysis/effects.h"
#include "backend/mir/context.h"
#include "backend/mir/target.h"

namespace backend {
namespace {

/// How many instructions are examined to see that an extension is needless.
constexpr size_t maxProducers = 48;

class ExtensionSettler {
 public:
  ExtensionSettler(MachineFunction& function, const DefUse& defUse)
      : function_(function), defUse_(defUse), isWidened_(function.registerCount()) {}

  /// Makes it a copy and returns true, or else makes it a `zext32`.
  bool settle(Instruction& extension) {
    std::vector<Instruction*> producers = findClearingProducers(extension[1].reg);
    extension.setInfo(function_.target.opcodes[producers.empty() ? op::Zext32 : op::Copy]);
    if (producers.empty()) return false;
    for (Instruction* producer : producers) relyOnUpperHalf(*producer);
    extension[1].bytes = 8;
    extension.shape = 8;
    return true;
  }

 private:
  /// The instructions that `reg` comes from, through phis, if every one of them clears the upper half; else nothing.
  std::vector<Instruction*> findClearingProducers(Reg reg) const {
    std::vector<Instruction*> producers;
    std::vector<Reg> worklist = {reg};
    while (!worklist.empty()) {
      Reg value = worklist.back();
      worklist.pop_back();
      Instruction* producer = defUse_.definition(value);
      if (producer == nullptr || producer->result() != value) return {};
      if (std::ranges::find(producers, producer) != producers.end()) continue;
      producers.push_back(producer);
      if (isWidened_[value.index()] || clearsUpperHalf(function_, *producer)) continue;

      bool isNarrowPhi = producer->is(op::Phi) && producer->shape.bytes == 4;
      if (!isNarrowPhi || producers.size() + producer->incomingCount() > maxProducers) return {};
      for (size_t index = 0; index < producer->incomingCount(); ++index) {
        worklist.push_back(producer->incomingValue(index).reg);
      }
    }
    return producers;
  }

  void relyOnUpperHalf(Instruction& producer) {
    isWidened_[producer.result().index()] = true;
    function_.setClass(producer.result(), {Bank::General, 8});
    producer[0].bytes = 8;
    if (!producer.is(op::Phi)) return;
    producer.shape = 8;
    for (size_t index = 0; index < producer.incomingCount(); ++index) producer.incomingValue(index).bytes = 8;
  }

  MachineFunction& function_;
  const DefUse& defUse_;
  std::vector<bool> isWidened_;  ///< By register: an earlier extension has found its upper half clear.
};

}  // namespace

void settleExtensions(MachineFunction& function, const DefUse& defUse, const Context& context) {
  ExtensionSettler settler(function, defUse);
  for (const Block* block : function.blocks) {
    for (Instruction& instruction : *block) {
      bool isCandidate = instruction.is(op::Widen) || (instruction.is(op::Zext32) && context.optimise);
      if (isCandidate && settler.settle(instruction)) context.count("phi-elimination.free-extension");
    }
  }
}

}  // namespace backend
