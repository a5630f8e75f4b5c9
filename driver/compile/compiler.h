#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "driver/compile/observers.h"
#include "driver/compile/pass_breaker.h"
#include "driver/compile/stages.h"
#include "driver/explain/explainer.h"
#include "driver/options/options.h"
#include "support/diagnostics.h"
#include "support/statistics.h"

namespace backend {
class Target;
}

namespace driver {
struct Plan;
struct Session;
struct Unit;

/// What compiling one input gave.
struct Compiled {
  std::string text;  ///< Assembly, unless the options stop earlier.
  const Platform* platform = nullptr;
  std::string march;
};

/// Takes SysY, preprocessed C, IR or machine IR as far as the options say, in this process. Prints its diagnostics.
class Compiler {
 public:
  Compiler(const Options& options, Session& session);

  /// The observer sees every later compilation, and must outlive them.
  void observe(PassObserver& observer) { observers_.push_back(&observer); }

  /// `origins` is the preprocessor's table, if it made the text.
  Compiled compile(const std::string& fileName, std::string text, Language language,
                   const frontend::Origins* origins = nullptr);

  /// Prints what --stats and --time-passes have gathered over all inputs.
  void report() const;
  /// The page of --explain, for all inputs so far.
  std::string explanation(ScratchFolder& scratch) const;

 private:
  std::string translate(Unit& unit, Language language);
  void prepareForSource(Unit& unit);
  std::string syntaxTree(const Unit& unit, Language language, support::Diagnostics& diagnostics) const;
  void readSource(Unit& unit, Language language);
  PassOptions readIr(Unit& unit, Language language);
  void addCodeOptions(Unit& unit);
  void beginExplaining(const Unit& unit, Language language, bool optimise);
  void runPasses(Unit& unit, const Plan& plan);
  std::string writeAssembly(const Unit& unit);
  const backend::Target& chooseTarget(std::string_view name, std::string_view march, const Unit& unit);
  [[noreturn]] void refuse(const Unit& unit, std::string_view message);

  const Options& options_;
  Session& session_;
  StageList stages_;
  support::Diagnostics diagnostics_;
  support::Statistics statistics_;
  PassTimer timer_;
  std::optional<ChangePrinter> changePrinter_;
  std::optional<Explainer> explainer_;
  std::optional<PassBreaker> breaker_;
  std::vector<PassObserver*> observers_;
};

}  // namespace driver
