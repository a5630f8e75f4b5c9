#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace driver {
class Cleanup;
class ScratchFolder;
struct Unit;

/// The distinct control-flow graphs of a page. One run of Graphviz lays them all out.
class Drawings {
 public:
  /// The number of the function's graph as it is now; none if it is too large to be worth drawing.
  std::optional<size_t> add(const Unit& unit, std::string_view function);

  /// Every layout in Graphviz's plain format, in order. Empty if Graphviz is missing or fails.
  std::string layOut(Cleanup& cleanup, ScratchFolder& scratch) const;

 private:
  std::map<std::string, size_t> numbers_;  ///< By the graph's text.
  std::string allGraphs_;
};

}  // namespace driver
