#include "midend/parallel/launch.h"

#include "midend/ir/module.h"
#include "midend/loop/building.h"
#include "midend/loop/trips.h"
#include "midend/parallel/independence.h"
#include "midend/parallel/work.h"
#include "midend/utils/emit.h"
#include "midend/utils/ssa_repair.h"

namespace midend {
namespace {

using namespace ir;

class Launcher {
 public:
  Launcher(const ParallelPlan& plan, const Task& task)
      : plan_(plan),
        task_(task),
        loop_(plan.loop()),
        function_(loop_.header->function),
        options_(function_.module.options),
        builder_(function_) {}

  void run(SsaRepair& repair) {
    // Inner loops are examined while the loop is still whole, so this code goes before the preheader's jump.
    builder_.moveBefore(loop_.preheader()->terminator());
    builder_.location = loop_.location();
    Value* trips = emitResize(builder_, emitTrips(builder_, plan_.counted), i64, false);
    if (plan_.keepsLastIteration) trips = emitBinaryWith(builder_, Op::Add, trips, -1);
    Value* isWorthIt = hasEnoughWork(trips);
    Block* sequential = function_.createBlock();
    Prologue prologue(loop_);
    for (const Value* phi : loop_.header->phis()) values_.push_back(prologue.startOf(phi));
    builder_.moveToEnd(prologue.builder.block());
    prologue.builder.moveToEnd(sequential);
    prologue.close();

    proceedIf(isWorthIt, sequential, Hint::Unlikely);
    Independence independence = emitIndependenceCheck(builder_, plan_, trips);
    // The estimate may have overflowed, and the runtime's own arithmetic must not.
    constexpr int64_t maxTrips = int64_t{1} << 48;
    Value* last = builder_.binaryWith(Op::Add, trips, -1);
    Value* isCountable = builder_.compare(Predicate::ULt, last, builder_.constant(i64, maxTrips));
    proceedIf(emitBinary(builder_, Op::And, isCountable, independence.holds), sequential, Hint::Likely);
    if (plan_.counted.isInclusive()) proceedIf(canPassBound(), sequential, Hint::Likely);
    for (const ModularSum& sum : plan_.modularSums) {
      Value* isReduced = builder_.compare(Predicate::ULt, valueOf(sum.phi), builder_.constant(i32, sum.modulus));
      proceedIf(isReduced, sequential, Hint::Likely);
    }
    launch(trips, independence.alone, sequential);
    if (plan_.keepsLastIteration) emitIteration(builder_, plan_.counted, values_);
    skipLoop(repair);
  }

 private:
  Value* hasEnoughWork(Value* trips) {
    int64_t threshold = options_.threadThreshold;
    Value* each = emitWorkOfIteration(builder_, plan_.counted);
    if (each->isConstant() && each->bits() > 0) {
      return builder_.compare(Predicate::Ge, trips, builder_.constant(i64, threshold / each->bits()));
    }
    return builder_.compare(Predicate::Ge, builder_.binary(Op::Mul, trips, each), builder_.constant(i64, threshold));
  }

  /// `i <= n` never fails if n is the largest number.
  Value* canPassBound() {
    const CountedLoop& counted = plan_.counted;
    Range range = isUnsigned(counted.predicate) ? Range{0, -1} : fullRange(counted.counter->type);
    Value* extreme = builder_.constant(counted.counter->type, counted.step > 0 ? range.max : range.min);
    return builder_.compare(Predicate::Ne, counted.bound, extreme);
  }

  void proceedIf(Value* condition, Block* otherwise, Hint hint) {
    Block* rest = function_.createBlock();
    builder_.branch(condition, rest, otherwise, hint);
    builder_.moveToEnd(rest);
  }

  Value*& valueOf(const Value* phi) {
    size_t position = 0;
    for (const Value* other = loop_.header->first(); other != phi; other = other->next) ++position;
    return values_[position];
  }

  void launch(Value* trips, Value* alone, Block* sequential) {
    std::vector<Value*> fields;
    for (const Reduction& reduction : plan_.reductions) fields.push_back(valueOf(reduction.phi));
    for (const ModularSum& sum : plan_.modularSums) {
      fields.push_back(builder_.resize(valueOf(sum.phi), i64, false));
      fields.push_back(builder_.constant(i32, 0));
    }
    for (Value* input : task_.inputs) {
      bool isNarrow = input->type.isInteger() && input->type.bits() < 32;
      fields.push_back(isNarrow ? builder_.resize(input, i32, false) : input);
    }
    Value* record = function_.createSlot((std::ssize(fields) + 1) * Task::fieldBytes, Task::fieldBytes);
    auto field = [&](size_t index) { return builder_.offset(record, static_cast<int64_t>(index) * Task::fieldBytes); };
    for (size_t i = 0; i < fields.size(); ++i) builder_.store(field(i), fields[i]);
    Value* threads = builder_.constant(i64, options_.threads);
    Value* task = function_.addressOf(task_.function);
    builder_.call(declareLauncher(), std::array{task, record, trips, alone, threads});

    for (size_t i = 0; i < plan_.reductions.size(); ++i) {
      valueOf(plan_.reductions[i].phi) = builder_.load(fields[i]->type, field(i));
    }
    size_t next = plan_.reductions.size();
    for (const ModularSum& sum : plan_.modularSums) {
      Value* total = builder_.load(i64, field(next++));
      Value* misfits = builder_.load(i32, field(next++));
      proceedIf(builder_.compare(Predicate::Ge, misfits, builder_.constant(i32, 0)), sequential, Hint::Likely);
      valueOf(sum.phi) = builder_.resize(builder_.binaryWith(Op::URem, total, sum.modulus), i32, false);
    }
    for (const Induction& induction : plan_.inductions) {
      valueOf(induction.phi) = emitValueAfter(builder_, induction, trips);
    }
  }

  Function* declareLauncher() const {
    Module& module = function_.module;
    if (Symbol* known = module.find(launcherName)) return asFunction(known);
    Signature signature{{}, {{ptr}, {ptr}, {i64}, {i64}, {i64}}};
    Function* launcher = module.createFunction(std::string(launcherName), module.keep(signature));
    launcher->visibility = Visibility::Hidden;
    return launcher;
  }

  void skipLoop(SsaRepair& repair) {
    Block* exit = plan_.counted.exit;
    for (Value* phi : exit->phis()) {
      Value* value = phi->incomingFrom(loop_.header);
      phi->addIncoming(value->block == loop_.header ? valueOf(value) : value, builder_.block());
    }
    builder_.jump(exit);
    for (Value* phi : loop_.header->phis()) {
      if (loop_.isUsedOutside(phi)) repair.addCopy(phi, valueOf(phi), builder_.block());
    }
  }

  const ParallelPlan& plan_;
  const Task& task_;
  const Loop& loop_;
  Function& function_;
  const CodeOptions& options_;
  Builder builder_;
  std::vector<Value*> values_;  ///< What each header phi holds on the new way, in order.
};

}  // namespace

void launchInsteadOfLoop(const ParallelPlan& plan, const Task& task, SsaRepair& repair) {
  Launcher(plan, task).run(repair);
}

}  // namespace midend
