#pragma once

#include <map>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "driver/compile/observers.h"
#include "driver/explain/drawings.h"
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
  using Json = nlohmann::json;
  struct History;

  History& historyOf(const std::string& function);
  void addStep(const std::string& function, std::string_view kind, std::string_view label, std::string_view purpose,
               std::string_view text, Json step);
  void addCode(const Unit& unit, const std::string& function, std::string_view label, std::string_view purpose,
               Json statistics);
  void addSyntaxTrees(const Unit& unit, std::string_view syntaxTree);
  Json statisticsOfStep() const;

  const support::Statistics& statistics_;
  std::map<std::string_view, uint64_t> countsBefore_;
  std::vector<Json> sources_;
  std::vector<History> histories_;
  std::map<std::string, size_t> historyByName_;  ///< Within the current unit.
  std::unique_ptr<RangeChart> chart_;
  Drawings drawings_;
  size_t bytesKept_ = 0;
};

}  // namespace driver
