#pragma once

#include "midend/analysis/dominators.h"

namespace midend {

/// Says where a variable needs phis: on the iterated dominance frontier of its assignments, as far as it may be alive.
/// Without that bound, each of a thousand short-lived variables could get a phi at each of a thousand later joins.
class PhiPlacement {
 public:
  /// Where one variable is used. The lists are in order of block id.
  struct Accesses {
    std::vector<const ir::Block*> assignedIn;
    std::vector<const ir::Block*> readOnEntryTo;  ///< Blocks that read it before they assign it.
  };
  struct Result {
    std::vector<ir::Block*> joins;
    /// Blocks with a higher id may lack a phi, because no read can follow them.
    uint32_t lastBlock = UINT32_MAX;
    /// What the entry block assigns is read in no other block, and got no phis.
    bool ignoresEntry = false;
  };

  /// The function must be normalised.
  PhiPlacement(const ir::Function& function, const Dominators& dominators);

  Result place(Accesses accesses);

 private:
  /// Block ids from the target of a back edge to its source.
  struct Span {
    uint32_t first = 0;
    uint32_t last = 0;
  };

  void findFrontiers(const ir::Function& function);
  void addEdge(const ir::Block* from, ir::Block* join);
  void findSpans(const ir::Function& function);
  const ir::Block* scopeOf(const Accesses& accesses);
  bool isAliveOnEntry(const ir::Block* scope, const Accesses& accesses);
  uint32_t lastAliveBlock(const Accesses& accesses, const ir::Block* scope) const;

  const Dominators& dominators_;
  std::vector<std::vector<ir::Block*>> frontiers_;  ///< By block.
  std::vector<const ir::Block*>
      headerAbove_;                  ///< By block: the nearest header that dominates it and is in its frontier.
  std::vector<Span> innermostSpan_;  ///< By block: of the back edges that jump over it, the one that lands nearest.
  std::vector<uint32_t> seenBy_;     ///< By block: the last search that met it.
  uint32_t searches_ = 0;
};

}  // namespace midend
