#include "midend/loop/guard_loop.h"

#include <algorithm>

#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/loop/analyses.h"
#include "midend/loop/building.h"
#include "midend/utils/cfg.h"
#include "midend/utils/ssa_repair.h"

namespace midend {
namespace {

using namespace ir;

bool hasInvariantThatMayTrap(const Loop& loop) {
  for (const Block* block : loop.blocks) {
    for (const Value* instruction : block->instructions()) {
      if (isPlainAccess(instruction) && !loop.defines(instruction->operand(0))) return true;
      bool mayTrap = isDivision(instruction->op) || (instruction->is(Op::Call) && !hasSideEffects(instruction));
      if (mayTrap && !loop.definesAnOperandOf(instruction)) return true;
    }
  }
  return false;
}

void guard(const CountedLoop& counted, SsaRepair& repair) {
  Block* header = counted.loop->header;
  Prologue prologue(*counted.loop);
  Builder& builder = prologue.builder;
  Block* enter = header->function.createBlock();
  Block* skip = header->function.createBlock();
  builder.branch(builder.compare(counted.predicate, counted.start, counted.bound), enter, skip);
  Builder(skip).jump(counted.exit);
  copyIncoming(counted.exit, header, skip);
  for (Value* phi : header->phis()) {
    if (counted.loop->isUsedOutside(phi)) repair.addCopy(phi, prologue.startOf(phi), skip);
  }
  builder.moveToEnd(enter);
  prologue.close();
}

}  // namespace

bool guardLoops(Function& function, Context& context) {
  if (!hasCycle(function)) return false;
  LoopAnalyses analyses(function);
  std::vector<CountedLoop> chosen;
  for (Loop* loop : analyses.loops.innerFirst()) {
    std::optional<CountedLoop> counted = loop->isInnermost() ? asPlainCounted(*loop) : std::nullopt;
    if (!counted || !hasInvariantThatMayTrap(*loop)) continue;
    if (!analyses.ranges().decide({counted->predicate, counted->start, counted->bound}, loop->preheader())) {
      chosen.push_back(*counted);
    }
  }
  SsaRepair repair(function);
  for (const CountedLoop& counted : chosen) guard(counted, repair);
  repair.finish();
  context.count("guard-loop.loop", chosen.size());
  return !chosen.empty();
}

}  // namespace midend
