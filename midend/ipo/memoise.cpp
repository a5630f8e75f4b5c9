#include "midend/ipo/memoise.h"

#include <algorithm>
#include <bit>

#include "midend/analysis/alias.h"
#include "midend/analysis/call_graph.h"
#include "midend/analysis/linear.h"
#include "midend/analysis/loops.h"
#include "midend/context.h"
#include "midend/ipo/effects.h"
#include "midend/ir/builder.h"
#include "midend/utils/cfg.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned indexBits = 14;
constexpr size_t maxKeys = 6;
constexpr int64_t fieldBytes = 8;
/// 2^32 over the golden ratio: multiples of it spread neighbouring keys evenly.
constexpr int64_t hashMultiplier = 0x9E3779B1;
// An entry's fields: the stamp, the result, then the keys.
constexpr int64_t resultOffset = fieldBytes;
constexpr int64_t keysOffset = 2 * fieldBytes;

bool branchesOut(const Function& function, std::span<Value* const> selfCalls) {
  Loops loops(function);
  for (const Value* call : selfCalls) {
    auto precedesCall = [&](const Value* other) { return other != call && loops.dominators().dominates(other, call); };
    if (loops.depth(call->block) > 0 || std::ranges::any_of(selfCalls, precedesCall)) return true;
  }
  return false;
}

bool subproblemsMayOverlap(const Function& function, std::span<Value* const> selfCalls) {
  bool steps = false;
  for (const Value* call : selfCalls) {
    for (Value* parameter : function.parameters()) {
      Value* argument = call->argument(parameter->position());
      if (parameter->type == ptr && argument != parameter) return false;
      if (!parameter->type.isInteger() || argument == parameter) continue;
      if (argument->is(Op::Load) || isDivision(argument->op) || argument->is(Op::AShr) || argument->is(Op::LShr)) {
        return false;
      }
      steps |= Linear::of(argument).factorOf(parameter) == 1;
    }
  }
  return steps;
}

/// "Writes nothing" leaves out a function's own slots, which a deeper call can read if their address gets out.
bool mayReadItsCallersSlots(const Function& function) {
  return function.effects.reads.anything && std::ranges::any_of(function.slots(), mayEscape);
}

bool suits(const Function& function, const CallGraph& graph, std::span<Value* const> selfCalls) {
  constexpr size_t maxSelfCalls = 16;
  const Signature& signature = function.signature();
  if (!graph.belongsToMain(function) || !function.effects.writes.isEmpty() || function.effects.isObservable) {
    return false;
  }
  if (function.isInterposable() || mayReadItsCallersSlots(function)) return false;
  if (signature.results.size() != 1 || signature.isVariadic || signature.parameters.size() > maxKeys) return false;
  if (signature.results[0].bytes() > fieldBytes) return false;
  auto isPlain = [](const Parameter& parameter) {
    return parameter.passing == Passing::Value && !parameter.type.isWideFloat();
  };
  return std::ranges::all_of(signature.parameters, isPlain) && selfCalls.size() <= maxSelfCalls &&
         subproblemsMayOverlap(function, selfCalls) && branchesOut(function, selfCalls);
}

Variable* createHidden(const Function& function, std::string_view suffix, int64_t bytes) {
  constexpr unsigned cacheLine = 64;
  Variable* variable =
      function.module.createVariable(function.module.freeName(function.name + std::string(suffix)), bytes, cacheLine);
  variable->linkage = Linkage::Internal;
  return variable;
}

class Memoiser {
 public:
  explicit Memoiser(Function& function) : function_(function), builder_(function.entry(), function.location) {}

  void run(std::span<Value* const> calls) {
    std::vector<Value*> returns;
    for (const Block* block : function_.blocks()) {
      if (block->terminator()->is(Op::Return)) returns.push_back(block->terminator());
    }
    Block* body = moveTailToNewBlock(function_.entry()->first());
    findEntry();
    chooseStamp(calls);
    emitLookup(body);
    for (Value* exit : returns) emitRecord(exit);
  }

 private:
  void findEntry() {
    Value* hash = nullptr;
    for (Value* key : function_.parameters()) {
      if (key->type == ptr) continue;
      if (key->type.isFloat()) key = builder_.convert(Op::Bitcast, key, integerType(key->type.bits()));
      keys_.push_back(key);
      if (key->type == i64) key = builder_.binary(Op::Xor, key, builder_.binaryWith(Op::LShr, key, 32));
      key = builder_.resize(key, i32, false);
      hash = builder_.binaryWith(Op::Mul, hash ? builder_.binary(Op::Add, hash, key) : key, hashMultiplier);
    }
    auto entryBytes = static_cast<int64_t>(std::bit_ceil(keysOffset + keys_.size() * fieldBytes));
    Variable* table = createHidden(function_, ".memo", entryBytes << indexBits);
    entry_ =
        builder_.address(function_.addressOf(table), builder_.binaryWith(Op::LShr, hash, 32 - indexBits), entryBytes);
  }

  void chooseStamp(std::span<Value* const> calls) {
    stamp_ = builder_.constant(i64, 1);
    if (function_.effects.reads.isEmpty() && keys_.size() == function_.parameters().size()) return;
    Variable* counter = createHidden(function_, ".stamp", fieldBytes);
    stamp_ = builder_.load(i64, function_.addressOf(counter));
    for (Value* call : calls) {
      if (&callerOf(call) == &function_) continue;
      Builder caller(call);
      Value* address = caller.function().addressOf(counter);
      caller.store(address, caller.binaryWith(Op::Add, caller.load(i64, address), 1));
    }
  }

  Value* keyField(size_t index) {
    return builder_.offset(entry_, keysOffset + static_cast<int64_t>(index) * fieldBytes);
  }

  void emitLookup(Block* miss) {
    auto expect = [&](Value* field, Value* value) {
      Block* next = function_.createBlock();
      builder_.branch(builder_.compare(Predicate::Eq, builder_.load(value->type, field), value), next, miss);
      builder_.moveToEnd(next);
    };
    for (size_t i = 0; i < keys_.size(); ++i) expect(keyField(i), keys_[i]);
    expect(entry_, stamp_);
    Value* result = builder_.load(function_.signature().results[0], builder_.offset(entry_, resultOffset));
    builder_.returnValues({&result, 1});
  }

  void emitRecord(Value* exit) {
    builder_.moveBefore(exit);
    builder_.store(entry_, stamp_);
    builder_.store(builder_.offset(entry_, resultOffset), exit->operand(0));
    for (size_t i = 0; i < keys_.size(); ++i) builder_.store(keyField(i), keys_[i]);
  }

  Function& function_;
  Builder builder_;
  std::vector<Value*> keys_;  ///< The bits of each parameter that is not a pointer.
  Value* entry_ = nullptr;
  Value* stamp_ = nullptr;
};

}  // namespace

bool memoiseFunctions(Module& module, Context& context) {
  CallGraph graph(module);
  std::vector<Function*> chosen;
  for (const std::vector<Function*>& group : graph.bottomUp()) {
    std::vector<Value*> selfCalls = graph.callsTo(*group[0]);
    std::erase_if(selfCalls, [&](const Value* call) { return &callerOf(call) != group[0]; });
    if (group.size() == 1 && !selfCalls.empty() && suits(*group[0], graph, selfCalls)) chosen.push_back(group[0]);
  }
  if (chosen.empty()) return false;
  for (Function* function : chosen) {
    Memoiser(*function).run(graph.callsTo(*function));
    context.count("memoise.function");
    context.remark(function->location, "'" + function->name + "' remembers its results");
  }
  for (Function* function : module.functions()) function->normalize();
  inferEffects(module, context);
  return true;
}

}  // namespace midend
