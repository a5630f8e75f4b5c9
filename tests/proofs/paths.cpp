#include "tests/proofs/paths.h"

#include <utility>

namespace proofs {
namespace {

using namespace ir;
using z3::expr;

constexpr unsigned maxInstructions = 600;

struct State {
  Progress progress;
  std::map<const Value*, Term> terms{};
  /// By loop header: how often it was come back to since it was entered.
  std::map<const Block*, unsigned> rounds{};
  bool hasForked = false;  ///< Since the last way back to a header.
};

void mergeInto(State& state, const State& other) {
  const expr& isOther = other.progress.runs;
  for (const auto& [value, term] : other.terms) {
    auto [entry, isNew] = state.terms.try_emplace(value, term);
    if (!isNew) entry->second = choose(isOther, term, entry->second);
  }
  for (auto [header, count] : other.rounds) state.rounds[header] = std::max(state.rounds[header], count);
  state.hasForked |= other.hasForked;
  state.progress = {state.progress.runs || isOther, choose(isOther, other.progress.world, state.progress.world)};
}

struct Limits {
  unsigned bound;
  unsigned depth = 0;
  unsigned instructions = 0;
};

class Activation {
 public:
  Activation(const Function& function, Machine& machine, Limits& limits)
      : function_(function), machine_(machine), context_(machine.context), limits_(limits) {}

  std::vector<Term> run(const std::vector<Term>& arguments, Progress& progress) {
    State first{progress};
    for (const Value* parameter : function_.parameters()) {
      if (function_.signature().parameters[parameter->position()].passing == Passing::StackCopy) {
        throw Unsupported("it takes a struct by value");
      }
      first.terms.emplace(parameter, arguments[parameter->position()]);
    }
    for (const Value* slot : function_.slots()) {
      first.terms.emplace(slot, machine_.objects.createSlot(slot->slotBytes()));
    }
    waiting_.emplace(0, std::move(first));
    // Blocks are in reverse postorder, so the first that waits has all its paths.
    while (!waiting_.empty()) {
      auto next = waiting_.extract(waiting_.begin());
      runBlock(*function_.blocks()[next.key()], next.mapped());
    }
    progress = returned_.value_or(Progress{context_.bool_val(false), progress.world});
    return results_;
  }

 private:
  Term termOf(const Value* value, const State& state) {
    if (value->type.isWideFloat()) throw Unsupported("it has a long double");
    if (value->is(Op::Symbol)) return machine_.objects.addressOf(*value->symbol);
    if (!value->isConstant()) return state.terms.at(value);
    expr bits = context_.bv_val(value->bits(), 64).extract(value->type.bits() - 1, 0).simplify();
    return value->type == ptr ? machine_.objects.pointerFrom(bits) : Term{std::vector(value->type.lanes, bits)};
  }

  void runBlock(const Block& block, State& state) {
    std::vector<Term> results;
    for (const Value* instruction : LinkedRange(block.firstNonPhi())) {
      if (state.progress.runs.is_false()) return;
      if (++limits_.instructions > maxInstructions) throw Unsupported("it runs for too long");
      if (instruction->type.isWideFloat()) throw Unsupported("it has a long double");
      if (instruction->is(Op::Result)) {
        state.terms.insert_or_assign(instruction, results[instruction->resultIndex()]);
        continue;
      }
      std::vector<Term> operands;
      for (const Value* operand : instruction->operands()) operands.push_back(termOf(operand, state));
      if (isTerminator(instruction->op)) return leave(*instruction, operands, state);
      results = runInstruction(*instruction, operands, state.progress);
      if (!results.empty()) state.terms.insert_or_assign(instruction, results[0]);
    }
  }

  std::vector<Term> runInstruction(const Value& instruction, const std::vector<Term>& operands, Progress& progress) {
    const Function* callee = instruction.is(Op::Call) ? instruction.calledFunction() : nullptr;
    if (!callee || !callee->hasFinalDefinition()) return machine_.run(instruction, operands, progress);
    if (limits_.depth == limits_.bound) {
      Machine::require(machine_.isModelled, progress, context_.bool_val(false));
      progress.runs = context_.bool_val(false);
      return {};
    }
    ++limits_.depth;
    std::vector<Term> results =
        Activation(*callee, machine_, limits_).run({operands.begin() + 1, operands.end()}, progress);
    --limits_.depth;
    return results;
  }

  void leave(const Value& terminator, const std::vector<Term>& operands, const State& state) {
    if (terminator.is(Op::Return)) return noteReturn(operands, state.progress);
    if (terminator.is(Op::Unreachable)) {
      return Machine::require(machine_.isDefined, state.progress, context_.bool_val(false));
    }
    expr isFirst = context_.bool_val(true);
    for (unsigned i = 1; i < terminator.successors().size(); ++i) {
      const expr& tested = operands[0].scalar();
      expr key = context_.bv_val(terminator.is(Op::Switch) ? terminator.caseValue(i - 1) : 0, 64);
      expr isTaken = tested == resized(key, widthOf(tested), true);
      follow(*terminator.block, *terminator.successor(i), isTaken.simplify(), state);
      isFirst = isFirst && !isTaken;
    }
    follow(*terminator.block, *terminator.successor(0), isFirst.simplify(), state);
  }

  void follow(const Block& from, const Block& to, const expr& condition, const State& before) {
    if (condition.is_false()) return;
    State state = before;
    state.progress.runs = both(state.progress.runs, condition);
    state.hasForked |= !condition.is_true();
    for (const Value* phi : to.phis()) state.terms.insert_or_assign(phi, termOf(phi->incomingFrom(&from), before));
    if (to.id > from.id) {
      state.rounds.erase(&to);
    } else if (std::exchange(state.hasForked, false) && ++state.rounds[&to] > limits_.bound) {
      return Machine::require(machine_.isModelled, state.progress, context_.bool_val(false));
    }
    auto [entry, isNew] = waiting_.try_emplace(to.id, state);
    if (!isNew) mergeInto(entry->second, state);
  }

  void noteReturn(const std::vector<Term>& results, const Progress& progress) {
    if (!returned_) {
      returned_ = progress;
      results_ = results;
      return;
    }
    for (size_t i = 0; i < results.size(); ++i) results_[i] = choose(progress.runs, results[i], results_[i]);
    returned_ = {returned_->runs || progress.runs, choose(progress.runs, progress.world, returned_->world)};
  }

  const Function& function_;
  Machine& machine_;
  z3::context& context_;
  Limits& limits_;
  std::map<uint32_t, State> waiting_;  ///< By block.
  std::optional<Progress> returned_;
  std::vector<Term> results_;
};

}  // namespace

std::vector<Term> runFunction(const Function& function, const std::vector<Term>& arguments, Machine& machine,
                              Progress& progress, unsigned bound) {
  Limits limits{bound};
  return Activation(function, machine, limits).run(arguments, progress);
}

}  // namespace proofs
