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
  /// The number of the function's graph as it is now; none if it is too large to draw. Large graphs are slow to lay
  /// out, so a page has a budget for them, which one that `isEssential` may exceed.
  std::optional<size_t> add(const Unit& unit, std::string_view function, bool isEssential);

  /// Every layout in Graphviz's plain format, in order. Some or all are missing if Graphviz is, or if it fails.
  std::string layOut(Cleanup& cleanup, ScratchFolder& scratch) const;

 private:
  std::map<std::string, size_t> numbers_;  ///< By the graph's text.
  std::string allGraphs_;
  size_t largeEdges_ = 0;  ///< Of the large graphs so far.
};

}  // namespace driver
