// Whether the iterations keep out of each other's way in the memory that the threads share.
#include <algorithm>

#include "midend/analysis/purity.h"
#include "midend/nest/nest.h"
#include "midend/parallel/footprint.h"
#include "midend/parallel/plan.h"

namespace midend {
namespace {

using namespace ir;

constexpr size_t maxAccesses = 200;
constexpr size_t maxConflicts = 48;
constexpr Obstacle dependent = "iterations may depend on each other through memory";

class SharedMemoryPlanner {
 public:
  SharedMemoryPlanner(ParallelPlan& plan, LoopAnalyses& analyses)
      : plan_(plan), analyses_(analyses), function_(plan.loop().header->function) {}

  Obstacle run() {
    for (const Block* block : plan_.loop().blocks) {
      for (Value* instruction : block->instructions()) {
        if (Obstacle obstacle = note(instruction)) return obstacle;
      }
    }
    if (plan_.shared.size() > maxAccesses) return "it has too many accesses to compare";
    for (const MemoryAccess& write : plan_.shared) {
      if (Obstacle obstacle = write.isWrite ? checkWrite(write) : nullptr) return obstacle;
    }
    return plan_.conflicts.size() > maxConflicts ? "too many of its arrays may overlap" : nullptr;
  }

 private:
  bool isPrivate(Value* pointer) { return plan_.isPrivate(analyses_.alias.objectOf(pointer)); }

  void add(Value* instruction, Value* pointer, Value* bytes, bool isWrite) {
    if (!isPrivate(pointer)) plan_.shared.push_back({instruction, pointer, bytes, isWrite});
  }

  Obstacle note(Value* instruction) {
    if (instruction->is(Op::Call)) return noteCall(instruction);
    if (isLifetimeMarker(instruction->op)) {
      return isPrivate(instruction->operand(0)) ? nullptr : "a local variable cannot be made private to a thread";
    }
    if (isPlainAccess(instruction)) {
      Value* bytes = function_.constant(i64, accessType(instruction).bytes());
      add(instruction, instruction->operand(0), bytes, instruction->is(Op::Store));
    } else if (isPlainWrite(instruction)) {
      add(instruction, instruction->operand(0), instruction->operand(2), true);
      if (instruction->is(Op::Copy)) add(instruction, instruction->operand(1), instruction->operand(2), false);
    }
    return nullptr;
  }

  Obstacle noteCall(Value* call) {
    constexpr Obstacle writes = "it calls a function that writes shared memory, or that remembers its results";
    const MemorySet& written = effectsOf(call).writes;
    if (written.anything || !written.variables.empty()) return writes;
    for (unsigned i = 0; written.arguments && i < call->argumentCount(); ++i) {
      if (call->argument(i)->type == ptr && !isPrivate(call->argument(i))) return writes;
    }
    calls_.push_back(call);
    return nullptr;
  }

  Obstacle checkWrite(const MemoryAccess& write) {
    auto seesWrite = [&](const Value* call) { return analyses_.alias.mayRead(call, {write.pointer}); };
    if (std::ranges::any_of(calls_, seesWrite)) return "it calls a function that may read what it writes";
    for (const MemoryAccess& other : plan_.shared) {
      bool isDone = other.isWrite && &other < &write;
      if (isDone || areIndependent(write, other)) continue;
      if (!mayPassCheck(write, other)) return dependent;
      plan_.conflicts.push_back({write, other});
    }
    return nullptr;
  }

  bool areIndependent(const MemoryAccess& a, const MemoryAccess& b) {
    if (!analyses_.alias.mayShareObject(a.pointer, b.pointer)) return true;
    return isPlainAccess(a.instruction) && isPlainAccess(b.instruction) &&
           analyses_.dependences().meetOnlyWithinIteration(a.instruction, b.instruction, plan_.counted);
  }

  /// A check that is sure to fail would only keep an inner loop from its chance.
  bool mayPassCheck(const MemoryAccess& write, const MemoryAccess& other) {
    for (const MemoryAccess* access : {&write, &other}) {
      if (!hasFootprint(*access, plan_) || (access->isWrite && !footprintMoves(*access, plan_))) return false;
    }
    Value* object = analyses_.alias.objectOf(write.pointer);
    if (object != analyses_.alias.objectOf(other.pointer)) return true;
    if (!footprintMoves(other, plan_)) return !footprintStretches(other, plan_);
    if (!isPlainAccess(write.instruction) || !isPlainAccess(other.instruction)) return true;
    Distance distance =
        analyses_.dependences().distance(write.instruction, other.instruction, plan_.counted, plan_.loop());
    return distance.isUnknown() &&
           strideAlong(write.instruction, plan_.counted) == strideAlong(other.instruction, plan_.counted);
  }

  ParallelPlan& plan_;
  LoopAnalyses& analyses_;
  Function& function_;
  std::vector<const Value*> calls_;
};

}  // namespace

Obstacle planSharedMemory(ParallelPlan& plan, LoopAnalyses& analyses) {
  return SharedMemoryPlanner(plan, analyses).run();
}

}  // namespace midend
