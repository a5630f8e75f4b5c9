#include "midend/loop/idiom.h"

#include <algorithm>
#include <array>

#include "midend/analysis/constant_memory.h"
#include "midend/analysis/evolution.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/ir/module.h"
#include "midend/loop/analyses.h"
#include "midend/loop/building.h"
#include "midend/loop/trips.h"
#include "midend/utils/cfg.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

/// Below this, a call costs more than vector code in line.
constexpr uint64_t minBytes = 256;

bool walksUpwards(const Value* access, const Loop& loop) {
  std::optional<Linear> step = Evolution(loop).byteStepOf(access->operand(0));
  return step && step->isConstant() && step->constant() == accessType(access).bytes();
}

/// A `fill` or `copy` may end up calling one of these. If the module defines it, any function here may be part of it.
bool mayCallLibrary(const Module& module) {
  return !module.options.avoidsLibraryCalls &&
         std::ranges::none_of(std::array{"memset", "memcpy", "memmove"}, [&](const char* name) {
           const Symbol* symbol = module.find(name);
           return symbol != nullptr && (symbol->isDefined() || symbol->aliasOf != nullptr);
         });
}

bool replaceLoop(const CountedLoop& counted, LoopAnalyses& analyses, Context& context) {
  const Loop& loop = *counted.loop;
  std::vector<Value*> accesses = plainAccessesOf(loop).value_or(std::vector<Value*>());
  if (loop.blocks.size() != 2 || accesses.empty() || accesses.size() > 2 || !accesses.back()->is(Op::Store)) {
    return false;
  }
  Value* store = accesses.back();
  Value* value = store->operand(1);
  bool isFill =
      accesses.size() == 1 && value->isConstant() && value->bits() == repeatedByte(value->bits(), value->type);
  bool isCopy = accesses.size() == 2 && value == accesses[0] && value->hasOneUse() && walksUpwards(value, loop) &&
                !analyses.alias.mayShareObject(value->operand(0), store->operand(0));
  if ((!isFill && !isCopy) || !walksUpwards(store, loop) || !hasExactTrips(counted, &analyses.ranges()) ||
      counted.expectedMaxTrips(analyses.ranges()) * value->type.bytes() < minBytes) {
    return false;
  }
  Builder builder(loop.preheader()->terminator());
  builder.location = store->location;
  builder.location.point = 0;  // It runs even where the store never would.
  Value* bytes = emitBinaryWith(builder, Op::Mul, emitResize(builder, emitTrips(builder, counted), i64, false),
                                value->type.bytes());
  Value* destination = emitFirstValue(builder, store->operand(0), loop);
  if (isFill) {
    builder.fill(destination, builder.constant(i32, static_cast<uint8_t>(value->bits())), bytes);
  } else {
    builder.copy(destination, emitFirstValue(builder, value->operand(0), loop), bytes);
  }
  store->erase();
  eraseIfDead(value);
  context.count(isFill ? "idiom.fill" : "idiom.copy");
  return true;
}

}  // namespace

bool recogniseIdioms(Function& function, Context& context) {
  if (!hasCycle(function) || !mayCallLibrary(function.module)) return false;
  LoopAnalyses analyses(function);
  bool changed = false;
  for (Loop* loop : analyses.loops.innerFirst()) {
    if (std::optional<CountedLoop> counted = asPlainCounted(*loop)) changed |= replaceLoop(*counted, analyses, context);
  }
  return changed;
}

}  // namespace midend
