#include "tests/proofs/compare.h"

#include <algorithm>
#include <sstream>

#include "midend/ir/module.h"
#include "tests/proofs/operations.h"
#include "tests/proofs/paths.h"

namespace proofs {
namespace {

using namespace ir;
using z3::expr;

/// A last resort, for the steps that the solver does not count.
constexpr unsigned maxMillisecondsForMillionSteps = 3000;

class Comparison {
 public:
  Comparison(const Function& before, const Function& after, Effort effort)
      : before_(before),
        after_(after),
        effort_(effort),
        objects_(context_),
        probe_(context_.bv_const("the address that differs", 64)),
        isAllowed_(context_.bool_val(true)) {}

  std::string run() {
    declareSymbols(before_.module);
    declareSymbols(after_.module);
    makeArguments();
    Run first = runOf(before_);
    Run second = runOf(after_);
    expr isCovered = isAllowed_ && first.isDefined && first.isSpecified && first.isModelled && second.isModelled;
    z3::solver solver = solverFor(isCovered && !(second.isDefined && agree(first, second)));
    z3::check_result outcome = solver.check();
    if (outcome == z3::sat) return "differs: " + describe(solver.get_model());
    if (outcome == z3::unknown) return "unproved: the solver gave up";
    // A claim about no inputs at all would be true too.
    return solverFor(isCovered).check() == z3::sat ? "proved"
                                                   : "unproved: no defined input was found that ends within the bound";
  }

 private:
  struct Run {
    expr isDefined;
    expr isSpecified;
    expr isModelled;
    expr returns;
    expr world;
    expr byteAtProbe;
    std::vector<Term> results;
  };

  void declareSymbols(const Module& module) {
    std::vector<Symbol*> symbols(module.variables().begin(), module.variables().end());
    for (const Function* function : module.functions()) {
      for (const Value* used : function->usedSymbols()) symbols.push_back(used->symbol);
    }
    std::ranges::sort(symbols, {}, &Symbol::name);
    symbols.erase(std::unique(symbols.begin(), symbols.end()), symbols.end());
    for (Symbol* symbol : symbols) {
      if (!symbol->aliasOf && !symbol->mayBeNull()) objects_.addressOf(*symbol);
    }
  }

  void makeArguments() {
    for (const Value* parameter : before_.parameters()) {
      std::string name = "%" + std::to_string(parameter->position());
      if (parameter->type.isWideFloat()) throw Unsupported("it has a long double");
      expr bits = context_.bv_const(name.c_str(), parameter->type.bits());
      if (parameter->type != ptr) {
        arguments_.push_back({{bits}});
      } else {
        bool isRestrict = before_.parameterFacts[parameter->position()].isRestrict;
        arguments_.push_back(isRestrict ? objects_.createRestricted(name) : objects_.pointerFrom(bits));
      }
    }
    for (size_t i = 0; i < arguments_.size(); ++i) assume(before_.parameterFacts[i], arguments_[i]);
  }

  void assume(const ParameterFacts& facts, const Term& argument) {
    isAllowed_ = isAllowed_ && isInRange(argument.scalar(), facts.range);
    if (!argument.origin || facts.isRestrict) return;
    const expr& object = argument.origin->object;
    expr isKnown = facts.slots.empty() ? context_.bool_val(!facts.isKnown) : objects_.isUnnamed(object);
    for (Variable* variable : facts.variables) {
      isKnown = isKnown || object == objects_.addressOf(*variable).origin->object;
    }
    isAllowed_ = isAllowed_ && objects_.isShared(object) && isKnown;
    for (const Term& other : arguments_) {
      if (facts.isDistinct && other.origin && &other != &argument) {
        isAllowed_ = isAllowed_ && object != other.origin->object;
      }
    }
  }

  Run runOf(const Function& function) {
    Machine machine(context_, objects_, probe_);
    Progress progress{context_.bool_val(true), context_.bv_const("world", 64)};
    std::vector<Term> results = runFunction(function, arguments_, machine, progress, effort_.bound);
    machine.end(progress);
    return {machine.isDefined,
            machine.isSpecified,
            machine.isModelled,
            progress.runs,
            machine.lastWorld,
            machine.byteAtProbe(),
            results};
  }

  expr agree(const Run& first, const Run& second) {
    expr isSameAtEnd = objects_.isSlot(objectOf(probe_)) || first.byteAtProbe == second.byteAtProbe ||
                       first.byteAtProbe.extract(8, 8) == 1;
    for (size_t i = 0; i < std::min(first.results.size(), second.results.size()); ++i) {
      const expr& a = first.results[i].scalar();
      const expr& b = second.results[i].scalar();
      bool isFloat = before_.signature().results[i].isFloat();
      isSameAtEnd = isSameAtEnd && (isFloat ? a == b || (isNan(a) && isNan(b)) : a == b);
    }
    return first.returns == second.returns && first.world == second.world && z3::implies(first.returns, isSameAtEnd);
  }

  z3::solver solverFor(const expr& claim) {
    // Floats and unknown functions become plain bits, for which the solver is quickest.
    z3::tactic steps(context_, "simplify");
    for (const char* name : {"fpa2bv", "simplify", "ackermannize_bv", "qfbv"}) {
      steps = steps & z3::tactic(context_, name);
    }
    z3::solver solver = steps.mk_solver();
    solver.set("rlimit", effort_.steps);
    solver.set("timeout", (effort_.steps / 1'000'000 + 1) * maxMillisecondsForMillionSteps);
    solver.add(claim);
    return solver;
  }

  std::string describe(const z3::model& model) {
    std::ostringstream text;
    for (size_t i = 0; i < arguments_.size(); ++i) {
      text << '%' << i << " = " << model.eval(arguments_[i].scalar(), true) << ", ";
    }
    text << "compared at " << model.eval(probe_, true);
    for (unsigned i = 0; i < model.num_funcs(); ++i) {
      if (model.get_func_decl(i).name().str() != "memory") continue;
      z3::func_interp memory = model.get_func_interp(model.get_func_decl(i));
      for (unsigned j = 0; j < memory.num_entries(); ++j) {
        text << ", [" << memory.entry(j).arg(0) << "] = " << memory.entry(j).value();
      }
      if (memory.else_value().is_numeral()) text << ", other bytes " << memory.else_value();
    }
    return text.str();
  }

  const Function& before_;
  const Function& after_;
  Effort effort_;
  z3::context context_;
  Objects objects_;
  expr probe_;
  expr isAllowed_;  ///< What the callers promise of the arguments.
  std::vector<Term> arguments_;
};

}  // namespace

std::string compare(const Function& before, const Function& after, Effort effort) {
  if (before.signature() != after.signature()) return "unproved: its signature changed";
  try {
    return Comparison(before, after, effort).run();
  } catch (const Unsupported& reason) {
    return std::string("unproved: ") + reason.what();
  } catch (const z3::exception& failure) {
    return std::string("unproved: the solver says: ") + failure.msg();
  }
}

}  // namespace proofs
