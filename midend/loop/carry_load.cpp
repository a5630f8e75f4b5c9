#include "midend/loop/carry_load.h"

#include <algorithm>

#include "midend/analysis/evolution.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/loop/analyses.h"
#include "midend/loop/building.h"
#include "midend/loop/trips.h"

namespace midend {
namespace {

using namespace ir;

constexpr size_t maxCarried = 4;

struct Carry {
  Value* load;
  Value* source;  ///< The access that touches the same bytes one iteration earlier.
};

/// Whether `store` may change the bytes between the source's access and the load's.
bool mayInterfere(const Value* store, const Carry& carry, const CountedLoop& counted, const Dependences& dependences) {
  Distance distance = dependences.distance(store, carry.load, counted, *counted.loop);
  if (distance.isNever() || distance.isUnknown()) return distance.isUnknown();
  auto precedes = [](const Value* a, const Value* b) {
    return a->block == b->block ? a->comesBefore(b) : a->block->id < b->block->id;
  };
  return (distance.iterations == 0 && precedes(store, carry.load)) ||
         (distance.iterations == 1 && precedes(carry.source, store));
}

std::vector<Carry> findCarries(const CountedLoop& counted, LoopAnalyses& analyses) {
  const Loop& loop = *counted.loop;
  std::vector<Value*> accesses = plainAccessesOf(loop).value_or(std::vector<Value*>());
  std::vector<Carry> carries;
  for (Value* load : accesses) {
    if (!load->is(Op::Load) || load->type.isVector() || !loop.alwaysRuns(load->block) || carries.size() == maxCarried) {
      continue;
    }
    std::optional<Linear> step = Evolution(loop).byteStepOf(load->operand(0));
    if (!step || !step->isConstant() || step->isZero()) continue;
    for (size_t i = accesses.size(); i-- > 0;) {
      Carry carry{load, accesses[i]};
      if (accessType(carry.source) != load->type || !loop.alwaysRuns(carry.source->block) ||
          constantDistance(load->operand(0), carry.source->operand(0)) != step->constant()) {
        continue;
      }
      // Between two loads, a carried value only trades the load for a move. It pays where it shortens a recurrence.
      bool followsStore = carry.source->is(Op::Store) || std::ranges::count(carries, carry.source, &Carry::load) > 0;
      auto interferes = [&](const Value* store) {
        return store->is(Op::Store) && mayInterfere(store, carry, counted, analyses.dependences());
      };
      if (followsStore && std::ranges::none_of(accesses, interferes)) carries.push_back(carry);
      break;
    }
  }
  return carries;
}

void addCarriedValues(const CountedLoop& counted, std::span<const Carry> carries) {
  const Loop& loop = *counted.loop;
  Prologue prologue(loop);
  Builder& builder = prologue.builder;
  Block* test = builder.block();
  Block* loads = builder.function().createBlock();
  Block* preheader = builder.function().createBlock();
  builder.branch(builder.compare(counted.predicate, counted.start, counted.bound), loads, preheader);
  builder.moveToEnd(loads);
  std::vector<Value*> phis;
  for (auto [load, source] : carries) {
    Value* first = Builder(preheader).phi(load->type);
    first->addIncoming(builder.load(load->type, emitFirstValue(builder, load->operand(0), loop)), loads);
    first->addIncoming(builder.constant(load->type, 0), test);
    phis.push_back(Builder(loop.header).phi(load->type));
    phis.back()->addIncoming(first, test);
    phis.back()->addIncoming(source->is(Op::Store) ? source->operand(1) : source, loop.latch());
  }
  builder.jump(preheader);
  builder.moveToEnd(preheader);
  prologue.close();
  for (size_t i = 0; i < carries.size(); ++i) carries[i].load->replaceWith(phis[i]);
}

}  // namespace

bool carryLoads(Function& function, Context& context) {
  if (!hasCycle(function)) return false;
  LoopAnalyses analyses(function);
  std::vector<std::pair<CountedLoop, std::vector<Carry>>> plans;
  for (Loop* loop : analyses.loops.innerFirst()) {
    std::optional<CountedLoop> counted =
        loop->isInnermost() && !isShortLoop(*loop) ? asPlainCounted(*loop) : std::nullopt;
    std::vector<Carry> carries = counted ? findCarries(*counted, analyses) : std::vector<Carry>();
    if (!carries.empty()) plans.emplace_back(*counted, std::move(carries));
  }
  for (const auto& [counted, carries] : plans) {
    addCarriedValues(counted, carries);
    context.count("carry-load.load", carries.size());
  }
  return !plans.empty();
}

}  // namespace midend
