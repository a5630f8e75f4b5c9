#include "midend/parallel/outline.h"

#include <algorithm>

#include "midend/analysis/objects.h"
#include "midend/ir/debug_values.h"
#include "midend/ir/module.h"
#include "midend/loop/trips.h"
#include "midend/utils/clone.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

/// The record and the numbers of the iterations come before the inputs.
constexpr unsigned fixedParameters = 3;
/// Above the numbers that `points-to` gives to slots.
constexpr uint32_t firstSlotNumber = 1U << 30;
constexpr unsigned maxRecomputedDepth = 4;

Type passedAs(Type type) {
  return type.isInteger() && type.bits() < 32 ? i32 : type;
}

/// Lists what the loop takes from outside.
class InputFinder {
 public:
  explicit InputFinder(const ParallelPlan& plan) : plan_(plan) {
    for (const Induction& induction : plan.inductions) {
      need(induction.start, 0);
      for (const Linear::Term& term : induction.step.terms()) need(term.value, 0);
    }
    for (const Block* block : plan.loop().blocks) {
      for (const Value* instruction : block->instructions()) {
        for (const Use& use : instruction->operandUses()) {
          if (plan.loop().contains(use.block())) need(use.value, 0);
        }
      }
    }
  }

  std::vector<Value*> inputs;
  /// Instructions that the copy repeats, since they say how its values are related. Operands come first.
  std::vector<Value*> recomputed;

 private:
  void need(Value* value, unsigned depth) {
    if (plan_.loop().defines(value) || value->isConstant() || value->is(Op::Symbol) || plan_.isPrivate(value)) return;
    if (std::ranges::count(inputs, value) > 0 || std::ranges::count(recomputed, value) > 0) return;
    bool isStep = value->is(Op::Add) && value->operand(1)->isConstant() && depth < maxRecomputedDepth;
    if (!isStep && !value->is(Op::Address)) return inputs.push_back(value);
    if (isThreadLocal(value->operand(0)) && !plan_.isPrivate(value->operand(0))) return inputs.push_back(value);
    for (Value* operand : value->operands()) need(operand, depth + 1);
    recomputed.push_back(value);
  }

  const ParallelPlan& plan_;
};

class Outliner {
 public:
  Outliner(const ParallelPlan& plan, LoopAnalyses& analyses)
      : plan_(plan), loop_(plan.loop()), analyses_(analyses), source_(loop_.header->function), found_(plan) {}

  Task run() {
    std::vector<Parameter> parameters{{ptr}, {i64}, {i64}};
    Function* task = createFunction(".task", parameters);
    for (const Value* input : found_.inputs) parameters.push_back({passedAs(input->type)});
    Function* body = createFunction(".loop", parameters);
    describe(*body);
    buildBody(*body);
    buildUnpacking(*task, *body);
    return {task, found_.inputs};
  }

 private:
  Function* createFunction(std::string_view suffix, const std::vector<Parameter>& parameters) {
    Module& module = source_.module;
    Function* function =
        module.createFunction(module.freeName(source_.name + std::string(suffix)), module.keep({{}, parameters}));
    function->linkage = Linkage::Internal;
    function->location = source_.location;
    function->isThreaded = true;
    return function;
  }

  void describe(Function& body) {
    body.parameterFacts[0].isRestrict = true;
    for (size_t i = 0; i < found_.inputs.size(); ++i) {
      Value* input = found_.inputs[i];
      ParameterFacts& facts = body.parameterFacts[fixedParameters + i];
      if (input->type == ptr) facts = factsOfPointer(input);
      if (input->type == i32 || input->type == i64) facts.range = analyses_.ranges().at(input, loop_.header);
    }
  }

  ParameterFacts factsOfPointer(Value* pointer) {
    for (Value* named : source_.usedSymbols()) {
      if (variableOf(named) && analyses_.alias.mayShareObject(named, pointer)) variableOf(named)->isUnshared = false;
    }
    ParameterFacts facts;
    Value* object = analyses_.alias.objectOf(pointer);
    if (!object || object->is(Op::Symbol)) return facts;
    if (object->is(Op::Param)) facts = source_.parameterFacts[object->position()];
    if (object->is(Op::Slot)) {
      facts = {.range = {}, .isKnown = true, .variables = {}, .slots = {firstSlotNumber + object->id}};
    }
    facts.isDistinct = false;
    facts.isRestrict = isOnlyWayInto(object, pointer);
    return facts;
  }

  bool isOnlyWayInto(Value* object, const Value* input) {
    auto reaches = [&](Value* other) { return other->type == ptr && analyses_.alias.mayShareObject(other, object); };
    auto isOtherInput = [&](Value* other) { return other != input && reaches(other); };
    auto isOtherAccess = [&](const MemoryAccess& access) {
      return analyses_.alias.objectOf(access.pointer) != object && reaches(access.pointer);
    };
    return std::ranges::none_of(found_.inputs, isOtherInput) && std::ranges::none_of(plan_.shared, isOtherAccess);
  }

  void buildBody(Function& body) {
    if (source_.debug) {
      body.debug = std::make_unique<DebugValues>(body);
      body.debug->scope = source_.debug->scope;
    }
    Builder builder(body.createBlock(), loop_.location());
    Cloner cloner(body);
    for (size_t i = 0; i < found_.inputs.size(); ++i) {
      Value* parameter = body.parameters()[fixedParameters + i];
      Type type = found_.inputs[i]->type;
      cloner.map(found_.inputs[i], type == parameter->type ? parameter : builder.resize(parameter, type, false));
    }
    cloner.adopt(source_, nullptr);
    for (const Value* slot : plan_.privateObjects) {
      if (slot->is(Op::Slot)) cloner.map(slot, body.createSlot(slot->slotBytes(), slot->alignment));
    }
    for (const Value* instruction : found_.recomputed) cloner.clone(instruction, builder)->location = loop_.location();
    Block* exit = copyLoop(builder, cloner);
    for (const Value* object : plan_.privateObjects) {
      Variable* variable = variableOf(object);
      if (variable) body.addressOf(variable)->replaceAllUsesWith(body.createSlot(variable->size, variable->alignment));
    }
    builder.moveToEnd(exit);
    for (size_t i = 0; i < plan_.reductions.size(); ++i) {
      Value* total = fieldOf(builder, i);
      gather(builder, plan_.reductions[i].op, total, cloner[plan_.reductions[i].phi]);
    }
    for (size_t i = 0; i < plan_.modularSums.size(); ++i) {
      gatherModularSum(builder, plan_.modularSums[i], plan_.reductions.size() + 2 * i, cloner);
    }
    builder.returnValues({});
    if (body.debug) body.debug->hide(body.blocks());
  }

  /// Copies the loop so that it runs only the task's iterations. Returns the block that it leaves to.
  Block* copyLoop(Builder& builder, Cloner& cloner) {
    Function& body = builder.function();
    const CountedLoop& counted = plan_.counted;
    std::unordered_map<const Value*, Value*> starts;
    for (const Induction& induction : plan_.inductions) {
      starts[induction.phi] = emitValueAfter(builder, translated(induction, cloner), body.parameters()[1]);
    }
    for (auto [phi, op] : plan_.reductions) starts[phi] = body.constant(phi->type, identityOf(op, phi->type));
    // Once a sum has failed, the rest of the work would be wasted.
    for (size_t i = 0; i < plan_.modularSums.size(); ++i) {
      Value* field = fieldOf(builder, plan_.reductions.size() + 2 * i + 1);
      Value* misfits = builder.load(i32, field, {.ordering = Ordering::Relaxed, .alignment = 4});
      returnUnless(builder, builder.compare(Predicate::Ge, misfits, builder.constant(i32, 0)));
    }
    Value* bound = emitBound(builder, cloner[counted.start]);
    // These always hold. They tell the analysis of ranges that this is a part of the original loop.
    if (counted.predicate != Predicate::Ne) {
      Predicate reaches = isUnsigned(counted.predicate) ? Predicate::ULe : Predicate::Le;
      if (counted.step < 0) reaches = swapped(reaches);
      returnUnless(builder, builder.compare(reaches, cloner[counted.start], starts[counted.counter]));
      returnUnless(builder, builder.compare(reaches, bound, cloner[counted.bound]));
    }

    Block* exit = body.createBlock();
    cloner.map(loop_.preheader(), builder.block());
    cloner.map(counted.exit, exit);
    cloner.cloneBlocks(loop_.blocks);
    builder.jump(cloner[loop_.header]);
    for (Value* phi : loop_.header->phis()) {
      Value* start = starts.contains(phi) ? starts[phi] : body.constant(phi->type, 0);
      cloner[phi]->setOperand(cloner[phi]->incomingIndex(builder.block()), start);
    }
    cloner[counted.test]->setOperand(counted.test->operand(0) == counted.counter ? 1 : 0, bound);
    return exit;
  }

  static Value* fieldOf(Builder& builder, size_t field) {
    return builder.offset(builder.function().parameters()[0], static_cast<int64_t>(field) * Task::fieldBytes);
  }

  void gatherModularSum(Builder& builder, const ModularSum& sum, size_t field, Cloner& cloner) const {
    Builder latch(cloner[loop_.latch()]->terminator());
    Value* addend = cloner[sum.addend];
    Value* room = latch.binary(Op::Sub, latch.constant(i32, sum.largestAddend()), addend);
    std::pair<Op, Value*> parts[] = {{Op::Add, latch.resize(addend, i64, false)},
                                     {Op::Or, latch.binary(Op::Or, addend, room)}};
    for (auto [op, term] : parts) {
      Value* part = Builder(cloner[loop_.header]).phi(term->type);
      for (Block* from : cloner[loop_.header]->predecessors()) {
        part->addIncoming(from == latch.block() ? latch.binary(op, part, term) : latch.constant(term->type, 0), from);
      }
      gather(builder, op, fieldOf(builder, field++), part);
    }
  }

  static Induction translated(const Induction& induction, Cloner& cloner) {
    Linear step(induction.step.type(), induction.step.constant());
    for (const Linear::Term& term : induction.step.terms()) std::ignore = step.addTerm(cloner[term.value], term.factor);
    return {induction.phi, cloner[induction.start], nullptr, step};
  }

  /// The nearest bound with which the loop's own test stops after the task's last iteration.
  Value* emitBound(Builder& builder, Value* start) const {
    const CountedLoop& counted = plan_.counted;
    Value* trips = emitResize(builder, builder.function().parameters()[2], start->type, false);
    Value* next = emitScaledAdd(builder, start, trips, counted.step);
    if (counted.predicate == Predicate::Ne) return next;
    int64_t beyondLast = counted.isInclusive() ? 0 : std::clamp<int64_t>(counted.step, -1, 1);
    return emitBinaryWith(builder, Op::Add, next, beyondLast - counted.step);
  }

  static void returnUnless(Builder& builder, Value* condition) {
    Block* rest = builder.function().createBlock();
    Block* otherwise = builder.function().createBlock();
    Builder(otherwise).returnValues({});
    builder.branch(condition, rest, otherwise, Hint::Likely);
    builder.moveToEnd(rest);
  }

  /// `*total = *total OP part`, as one atomic step.
  static void gather(Builder& builder, Op op, Value* total, Value* part) {
    Block* retry = builder.function().createBlock();
    Block* done = builder.function().createBlock();
    builder.jump(retry);
    builder.moveToEnd(retry);
    Access atomic{.ordering = Ordering::Relaxed, .alignment = static_cast<uint8_t>(part->type.bytes())};
    Value* old = builder.load(part->type, total, atomic);
    Value* seen = builder.compareExchange(total, old, builder.binary(op, old, part), Ordering::Relaxed);
    builder.branch(builder.compare(Predicate::Eq, seen, old), done, retry, Hint::Likely);
    builder.moveToEnd(done);
  }

  void buildUnpacking(Function& task, Function& body) const {
    Builder builder(task.createBlock(), loop_.location());
    std::vector<Value*> arguments = task.parameters();
    int64_t field = std::ssize(plan_.reductions) + 2 * std::ssize(plan_.modularSums);
    for (const Value* input : found_.inputs) {
      Value* address = builder.offset(task.parameters()[0], field++ * Task::fieldBytes);
      arguments.push_back(builder.load(passedAs(input->type), address));
    }
    builder.call(&body, arguments);
    builder.returnValues({});
  }

  const ParallelPlan& plan_;
  const Loop& loop_;
  LoopAnalyses& analyses_;
  Function& source_;
  InputFinder found_;
};

}  // namespace

Task outlineLoop(const ParallelPlan& plan, LoopAnalyses& analyses) {
  return Outliner(plan, analyses).run();
}

}  // namespace midend
