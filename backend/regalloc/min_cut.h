#pragma once

#include <cstdint>
#include <vector>

namespace backend {

/// Divides the nodes of a network between a source and a sink at the least cost, by pushing flow along shortest
/// augmenting paths until none is left.
class MinCut {
 public:
  static constexpr uint32_t source = 0;
  static constexpr uint32_t sink = 1;

  uint32_t addNode();
  /// `forward` is paid if `from` ends on the source's side and `to` on the sink's, and `backward` for the opposite.
  void connect(uint32_t from, uint32_t to, double forward, double backward = 0);

  /// Returns the least cost. Where there is a choice, a node goes to the sink.
  double solve();
  bool isOnSourceSide(uint32_t node) const { return arrivedBy_[node] != none; }
  uint64_t stepsTaken() const { return steps_; }

 private:
  static constexpr uint32_t none = UINT32_MAX;

  /// Arcs come in pairs: flipping the low bit of an index gives the opposite one.
  struct Arc {
    uint32_t to;
    uint32_t next;
    double room;
  };

  bool findPath();

  std::vector<Arc> arcs_;
  std::vector<uint32_t> firstArcs_ = {none, none};
  std::vector<uint32_t> arrivedBy_;
  std::vector<uint32_t> queue_;
  uint64_t steps_ = 0;
};

}  // namespace backend
