#include "midend/loop/loop_form.h"

#include "midend/context.h"
#include "midend/utils/cfg.h"

namespace midend {

using namespace ir;

bool prepareLoops(Function& function, Context& context) {
  if (!hasCycle(function)) return false;
  Loops loops(function);
  struct Merge {
    Block* header;
    std::vector<Block*> predecessors;
  };
  std::vector<Merge> merges;
  for (const Loop* loop : loops.innerFirst()) {
    Merge entries{loop->header, {}};
    Merge latches{loop->header, {}};
    for (Block* predecessor : loop->header->predecessors()) {
      (loop->contains(predecessor) ? latches : entries).predecessors.push_back(predecessor);
    }
    if (!loop->preheader()) merges.push_back(entries);
    if (!loop->latch()) merges.push_back(latches);
  }
  for (const Merge& merge : merges) splitPredecessors(merge.header, merge.predecessors);
  context.count("loop-form.block", merges.size());
  return !merges.empty();
}

}  // namespace midend
