#include "driver/compile/compiler.h"

#include <fmt/core.h>

#include <algorithm>

#include "backend/mir/text/text.h"
#include "backend/pipeline.h"
#include "backend/targets.h"
#include "driver/compile/pass_runner.h"
#include "driver/compile/plan.h"
#include "driver/compile/unit.h"
#include "driver/session.h"
#include "driver/system/files.h"
#include "driver/toolchain/platform.h"
#include "driver/toolchain/toolchain.h"
#include "frontend/frontend.h"
#include "midend/ir/debug_info.h"
#include "midend/ir/module.h"
#include "midend/ir/text.h"
#include "midend/ir/verify.h"
#include "midend/llvm/print_llvm.h"
#include "midend/parallel/launch.h"
#include "support/errors.h"

namespace driver {
namespace {

/// The options that a module has, and those that the command line adds.
ir::CodeOptions combined(ir::CodeOptions code, const ir::CodeOptions& asked) {
  code.isPic |= asked.isPic;
  code.keepsFramePointer |= asked.keepsFramePointer;
  code.hasFunctionSections |= asked.hasFunctionSections;
  code.hasDataSections |= asked.hasDataSections;
  code.avoidsLibraryCalls |= asked.avoidsLibraryCalls;
  code.isWholeProgram |= asked.isWholeProgram;
  if (asked.stackProtector != ir::StackProtector::None) code.stackProtector = asked.stackProtector;
  if (asked.threads != 1) code.threads = asked.threads;
  if (asked.threadThreshold != ir::CodeOptions::defaultThreadThreshold) code.threadThreshold = asked.threadThreshold;
  return code;
}

bool launchesThreads(const Unit& unit) {
  const ir::Symbol* launcher = unit.declarations().find(midend::launcherName);
  return launcher != nullptr && !launcher->isDefined();
}

/// The assembly carries the runtime for threads, so that it links with any library.
std::string threadRuntimeFor(const Unit& unit) {
  std::string_view flavour = unit.declarations().sysy ? "standalone" : "hosted";
  return readFile(libraryFile(fmt::format("{}/threads-{}.s", unit.target->name, flavour)));
}

void reportRemarks(std::vector<midend::Remark>& remarks, const Unit& unit, support::Diagnostics& diagnostics) {
  std::ranges::stable_sort(remarks, {}, [](const midend::Remark& remark) {
    return std::tuple(remark.location.file, remark.location.line, remark.location.column);
  });
  const std::vector<std::string>& files = unit.declarations().files;
  for (const auto& [location, message] : remarks) {
    const std::string& file = location.file < files.size() ? files[location.file] : unit.fileName;
    diagnostics.report(support::Severity::Remark, {file, location.line, location.column, ""}, message);
  }
}

}  // namespace

Compiler::Compiler(const Options& options, Session& session)
    : options_(options), session_(session), statistics_(options.statistics || !options.explain.empty()) {
  stages_.check(options.passes);
  if (options.printChanged) observe(changePrinter_.emplace(*options.printChanged));
  if (!options.explain.empty()) observe(explainer_.emplace(statistics_));
  if (!options.brokenPass.empty()) {
    breaker_.emplace(stages_.all()[stages_.indexOf(options.brokenPass)].label, options.brokenFunction);
  }
}

Compiled Compiler::compile(const std::string& fileName, std::string text, Language language,
                           const frontend::Origins* origins) {
  Unit unit;
  unit.fileName = fileName;
  unit.text = std::move(text);
  unit.origins = origins;
  diagnostics_ = support::Diagnostics(options_.diagnosticOptions());
  try {
    std::string result = translate(unit, language);
    printError(diagnostics_.takeText());
    return {std::move(result), &findPlatform(unit.target->name), std::string(unit.target->march)};
  } catch (...) {
    printError(diagnostics_.takeText());
    throw;
  }
}

std::string Compiler::translate(Unit& unit, Language language) {
  timer_.start();
  PassOptions resumed;
  if (language == Language::Ir || language == Language::Mir) {
    resumed = readIr(unit, language);
  } else {
    prepareForSource(unit);
    if (options_.goal == Goal::Tokens) {
      return frontend::dumpTokens({unit.fileName, unit.text, unit.origins}, options_.frontendOptions(language),
                                  *unit.target->aggregateAbi, diagnostics_);
    }
    if (options_.goal == Goal::Ast) return syntaxTree(unit, language, diagnostics_);
    readSource(unit, language);
  }
  timer_.stop("front-end");
  printError(diagnostics_.takeText());

  Plan plan = makePlan(options_, resumed, unit, stages_);
  if (explainer_) beginExplaining(unit, language, plan.optimise);
  runPasses(unit, plan);
  if (options_.goal == Goal::Llvm) {
    if (!unit.ssa) refuse(unit, "machine IR cannot be written as LLVM IR");
    if (launchesThreads(unit)) refuse(unit, "LLVM IR cannot carry the runtime that --threads needs");
    unit.ssa->target = unit.target->name;
    unit.ssa->march = unit.target->march;
    return ir::printLlvm(*unit.ssa);
  }
  return plan.writesText ? plan.resumeLine + unit.print() : writeAssembly(unit);
}

void Compiler::prepareForSource(Unit& unit) {
  if (!options_.passes.only.empty() || !options_.passes.startAfter.empty()) {
    throw support::UserError("--run-pass and --start-after need a .ir or .mir file; make one with --emit=ir");
  }
  session_.pass = "front-end";
  unit.target = &chooseTarget("", "", unit);
}

std::string Compiler::syntaxTree(const Unit& unit, Language language, support::Diagnostics& diagnostics) const {
  return frontend::dumpAst({unit.fileName, unit.text, unit.origins}, options_.frontendOptions(language),
                           *unit.target->aggregateAbi, diagnostics);
}

void Compiler::readSource(Unit& unit, Language language) {
  frontend::Options chosen = options_.frontendOptions(language);
  unit.ssa =
      frontend::compile({unit.fileName, unit.text, unit.origins}, chosen, *unit.target->aggregateAbi, diagnostics_);
  unit.ssa->target = unit.target->name;
  unit.ssa->march = unit.target->march;
  unit.ssa->options = combined(unit.ssa->options, chosen.code);
  if (unit.ssa->debug) unit.ssa->debug->folder = options_.debugPrefixes.apply(currentFolder());
  for (std::string& file : unit.ssa->files) file = options_.debugPrefixes.apply(file);
  for (const ir::Function* function : unit.ssa->functions()) {
    if (options_.verifyEach && function->isDefined()) ir::verify(*function);
  }
}

void Compiler::beginExplaining(const Unit& unit, Language language, bool optimise) {
  if (language == Language::Ir || language == Language::Mir) return explainer_->beginUnit(unit, optimise, "", "");
  support::Diagnostics alreadyShown(options_.diagnosticOptions());
  std::string tree = syntaxTree(unit, language, alreadyShown);
  // Positions in C refer to the file before preprocessing. One that came through a pipe cannot be read again.
  std::string source = unit.text;
  if (language != Language::SysY) source = isRegularFile(unit.fileName) ? readFile(unit.fileName) : "";
  explainer_->beginUnit(unit, optimise, source, tree);
}

std::string Compiler::explanation(ScratchFolder& scratch) const {
  return explainer_->page(session_.cleanup, scratch);
}

PassOptions Compiler::readIr(Unit& unit, Language language) {
  if (options_.goal <= Goal::Ast) {
    throw support::UserError(fmt::format("'{}' has no syntax tree and no tokens of SysY or C", unit.fileName));
  }
  PassOptions resumed;
  try {
    resumed = readResumeLine(unit.text, stages_);
  } catch (const support::UserError& error) {
    refuse(unit, error.what());
  }
  // Whoever named the file need not have known which IR the pass leaves.
  if (!resumed.startAfter.empty()) {
    language = stages_.indexOf(resumed.startAfter) < stages_.selectionIndex() ? Language::Ir : Language::Mir;
  }
  if (language == Language::Ir) {
    unit.ssa = ir::parseModule(unit.fileName, unit.text, diagnostics_);
    unit.target = &chooseTarget(unit.ssa->target, unit.ssa->march, unit);
  } else {
    const Platform& platform = options_.chosenPlatform();
    const backend::Target* fallback =
        backend::findTarget(platform.name, platform.hasMarch(options_.march) ? options_.march : "");
    unit.machine = backend::parseModule(unit.fileName, unit.text, diagnostics_, backend::findTarget, *fallback);
    unit.target = &chooseTarget(unit.machine->target.name, unit.machine->target.march, unit);
  }
  addCodeOptions(unit);
  return resumed;
}

void Compiler::addCodeOptions(Unit& unit) {
  ir::CodeOptions& code = unit.declarations().options;
  ir::CodeOptions wanted = combined(code, options_.frontendOptions(Language::C).code);
  if (unit.machine && (wanted.isPic != code.isPic || wanted.stackProtector != code.stackProtector)) {
    refuse(unit, "-fPIC and -fstack-protector come too late for machine IR that was made without them");
  }
  if (unit.machine && wanted.threads != code.threads) refuse(unit, "--threads comes too late for machine IR");
  code = wanted;
}

/// `name` and `march` are what the input says it is for; either may be empty.
const backend::Target& Compiler::chooseTarget(std::string_view name, std::string_view march, const Unit& unit) {
  if (name.empty()) return *backend::findTarget(options_.chosenPlatform().name, options_.chosenMarch());
  const backend::Target* target = backend::findTarget(name, march.empty() ? options_.march : march);
  if (target == nullptr) refuse(unit, fmt::format("there is no target '{}' with this -march", name));
  if ((options_.platform != nullptr && options_.platform->name != name) ||
      (!options_.march.empty() && options_.march != target->march)) {
    refuse(unit, fmt::format("this file is for --target={} -march={}, unlike the command line", name, target->march));
  }
  return *target;
}

void Compiler::runPasses(Unit& unit, const Plan& plan) {
  std::vector<midend::Remark> remarks;
  PassRunner::Settings settings = {plan.optimise, options_.verifyEach, options_.registerLimit,
                                   options_.remarks ? &remarks : nullptr, observers_};
  if (breaker_) settings.observers.push_back(&*breaker_);
  if (options_.timePasses) settings.observers.push_back(&timer_);
  PassRunner(unit, std::move(settings), session_, statistics_, diagnostics_).run(plan.stages);
  reportRemarks(remarks, unit, diagnostics_);
}

std::string Compiler::writeAssembly(const Unit& unit) {
  auto isFinal = [](const auto& function) { return function->form == backend::Form::Final; };
  if (!unit.machine || !std::ranges::all_of(unit.machine->functions, isFinal)) {
    refuse(unit, "this file is not yet in the form that the chosen pass leaves");
  }
  session_.pass = "emit";
  timer_.start();
  std::string assembly = backend::writeAssembly(*unit.machine);
  if (launchesThreads(unit)) assembly += threadRuntimeFor(unit);
  if (unit.declarations().sysy) assembly += fmt::format("\t.ident\t\"{}{}\"\n", sysyMark, unit.target->march);
  timer_.stop("emit");
  if (explainer_) explainer_->endUnit(unit);
  session_.pass.clear();
  return assembly;
}

void Compiler::refuse(const Unit& unit, std::string_view message) {
  diagnostics_.report(support::Severity::Error, support::placeAt(unit.fileName, unit.text, 0), message);
  throw support::ReportedError();
}

void Compiler::report() const {
  if (changePrinter_) changePrinter_->finish();
  std::string text;
  if (options_.statistics) {
    for (auto [name, count] : statistics_.counts()) text += fmt::format("{} {}\n", count, name);
  }
  if (options_.timePasses) text += timer_.report();
  printError(text);
}

}  // namespace driver
