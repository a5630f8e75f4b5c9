#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "driver/explain/drawings.h"
#include "driver/observers.h"
#include "support/statistics.h"

namespace driver {
class RangeChart;

/// --explain: keeps each function's text after every step that changes it, and makes one page of it all.
/// The page itself is page.html, page.css and page.js; this supplies their data.
class Explainer : public PassObserver {
 public:
  /// `statistics` must be enabled.
  explicit Explainer(const support::Statistics& statistics);
  ~Explainer() override;

  /// Call before the first pass. `source` and `syntaxTree` are empty if the input is IR.
  void beginUnit(const Unit& unit, bool optimise, std::string_view source, std::string_view syntaxTree);
  void before(const Step& step) override;
  void after(const Step& step, bool changed) override;
  /// Adds the assembly.
  void endUnit(const Unit& unit);

  std::string page(Cleanup& cleanup, ScratchFolder& scratch) const;

 private:
  using Members = std::vector<std::pair<std::string_view, std::string>>;

  struct History {
    std::string name;
    size_t source = 0;
    std::vector<std::string> steps = {};  ///< As JSON.
    std::string latestText = {};
    bool isShortened = false;
    bool reachesAssembly = false;
  };

  History& historyOf(const std::string& function);
  void addStep(const std::string& function, std::string_view kind, std::string_view label, std::string_view purpose,
               std::string_view text, Members more = {});
  void addCode(const Unit& unit, const std::string& function, std::string_view label, std::string_view purpose,
               std::string statistics);
  void addSyntaxTrees(const Unit& unit, std::string_view syntaxTree);
  std::string statisticsOfStep() const;

  const support::Statistics& statistics_;
  std::map<std::string_view, uint64_t> countsBefore_;
  std::vector<std::string> sources_;  ///< As JSON.
  std::vector<History> histories_;
  std::map<std::string, size_t> historyByName_;  ///< Within the current unit.
  std::unique_ptr<RangeChart> chart_;
  Drawings drawings_;
  size_t bytesKept_ = 0;
};

}  // namespace driver
