#include "midend/ipo/switch_table.h"

#include <algorithm>

#include "midend/context.h"
#include "midend/ir/evaluate.h"
#include "midend/ir/module.h"
#include "midend/utils/cfg.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned minCases = 4;
constexpr unsigned maxCases = 1024;  ///< Finding each case's entry in a phi is a linear search.
constexpr uint64_t maxEntriesPerCase = 3;
constexpr size_t maxColumns = 4;

/// What taking one way out of a switch comes to.
struct Outcome {
  Block* join = nullptr;       ///< Null if it returns.
  std::vector<Value*> values;  ///< For the join's phis, or the results.
};

Outcome outcomeOf(const Block* from, Block* to) {
  Outcome outcome;
  if (to->first()->is(Op::Return)) {
    for (Value* result : to->first()->operands()) outcome.values.push_back(result);
    return outcome;
  }
  bool onlyJumps = to->first()->is(Op::Jump);
  outcome.join = onlyJumps ? to->successors()[0] : to;
  for (const Value* phi : outcome.join->phis()) outcome.values.push_back(phi->incomingFrom(onlyJumps ? to : from));
  return outcome;
}

/// The outcome for each value from `lowest` up, or none if they are too sparse or do not end alike.
std::vector<Outcome> entriesOf(const Value* choice, int64_t& lowest) {
  auto [low, high] = std::ranges::minmax(std::span(choice->caseValues, choice->caseCount()));
  lowest = low;
  auto distanceTo = [&](int64_t value) { return static_cast<uint64_t>(value) - static_cast<uint64_t>(lowest); };
  if (distanceTo(high) >= maxEntriesPerCase * choice->caseCount()) return {};
  // A value that cannot occur may as well do what the first case does.
  bool hasDefault = !choice->successor(0)->first()->is(Op::Unreachable);
  std::vector<Block*> targets(distanceTo(high) + 1, choice->successor(hasDefault ? 0 : 1));
  for (unsigned i = 0; i < choice->caseCount(); ++i) {
    targets[distanceTo(choice->caseValue(i))] = choice->successor(i + 1);
  }
  std::vector<Outcome> entries;
  for (Block* target : targets) {
    entries.push_back(outcomeOf(choice->block, target));
    if (entries.back().join != entries.front().join) return {};
  }
  return entries;
}

bool varies(std::span<const Outcome> entries, size_t column) {
  return std::ranges::any_of(entries,
                             [&](const Outcome& entry) { return entry.values[column] != entries[0].values[column]; });
}

bool fitTables(std::span<const Outcome> entries) {
  size_t tables = 0;
  for (size_t column = 0; column < entries[0].values.size(); ++column) {
    auto isData = [&](const Outcome& entry) {
      const Value* value = entry.values[column];
      return value->is(Op::Symbol) ? !value->symbol->isThreadLocal : value->isConstant() && !value->type.isVector();
    };
    if (varies(entries, column) && (++tables > maxColumns || !std::ranges::all_of(entries, isData))) return false;
  }
  return tables > 0;
}

Value* emitLookUp(Builder& builder, std::span<const Outcome> entries, size_t column, Value* index) {
  Type type = entries[0].values[column]->type;
  auto isByte = [&](const Outcome& entry) { return asUnsigned(type, entry.values[column]->bits()) <= UINT8_MAX; };
  Type element = type.isInteger() && std::ranges::all_of(entries, isByte) ? i8 : type;
  int64_t bytes = element.bytes();
  Function& function = builder.function();
  Variable* table = function.module.createVariable(function.module.freeName(function.name + ".switch"),
                                                   bytes * std::ssize(entries), bytes);
  table->linkage = Linkage::Internal;
  table->isConstant = true;
  for (int64_t row = 0; row < std::ssize(entries); ++row) {
    const Value* value = entries[row].values[column];
    if (value->is(Op::Symbol)) {
      table->data.push_back({row * bytes, "", value->symbol});
      continue;
    }
    if (table->data.empty() || table->data.back().target) table->data.push_back({row * bytes, ""});
    for (int64_t byte = 0; byte < bytes; ++byte) {
      table->data.back().bytes += static_cast<char>(asUnsigned(type, value->bits()) >> 8 * byte);
    }
  }
  return builder.resize(builder.load(element, builder.address(function.addressOf(table), index, bytes)), type, false);
}

bool makeTable(Value* choice) {
  int64_t lowest = 0;
  std::vector<Outcome> entries = entriesOf(choice, lowest);
  if (entries.empty() || !fitTables(entries)) return false;
  Block* block = choice->block;
  Block* otherwise = choice->successor(0);
  Builder test(choice);
  Value* index = emitBinaryWith(test, Op::Sub, choice->operand(0), lowest);

  Builder lookUp(block->function.createBlock(), choice->location);
  std::vector<Value*> values = entries[0].values;
  for (size_t column = 0; column < values.size(); ++column) {
    if (varies(entries, column)) values[column] = emitLookUp(lookUp, entries, column, index);
  }
  if (Block* join = entries[0].join) {
    size_t column = 0;
    for (Value* phi : join->phis()) phi->addIncoming(values[column++], lookUp.block());
    lookUp.jump(join);
  } else {
    lookUp.returnValues(values);
  }

  Value* isInside = test.compare(Predicate::ULt, index, test.constant(index->type, std::ssize(entries)));
  replaceWithJump(block, otherwise);
  block->terminator()->erase();
  test.moveToEnd(block);
  test.branch(isInside, lookUp.block(), otherwise);
  return true;
}

bool makeBitTest(Value* choice) {
  Block* taken = choice->successor(1);
  Block* otherwise = choice->successor(0);
  auto [low, high] = std::ranges::minmax(std::span(choice->caseValues, choice->caseCount()));
  int64_t lowest = low >= 0 && high < 64 ? 0 : low;
  auto bitOf = [&](int64_t value) { return static_cast<uint64_t>(value) - static_cast<uint64_t>(lowest); };
  if (bitOf(high) >= 64 || taken == otherwise ||
      std::ranges::count(choice->successors(), taken) != choice->caseCount()) {
    return false;
  }
  uint64_t bits = 0;
  for (unsigned i = 0; i < choice->caseCount(); ++i) bits |= uint64_t{1} << bitOf(choice->caseValue(i));
  Block* block = choice->block;
  Builder builder(choice);
  Value* index = emitBinaryWith(builder, Op::Sub, choice->operand(0), lowest);
  Value* isInside =
      builder.compare(Predicate::ULe, index, builder.constant(index->type, static_cast<int64_t>(bitOf(high))));
  choice->erase();
  Block* inside = block->function.createBlock();
  builder.moveToEnd(block);
  builder.branch(isInside, inside, otherwise);
  builder.moveToEnd(inside);
  Value* shifted =
      builder.binary(Op::LShr, builder.constant(i64, static_cast<int64_t>(bits)), builder.resize(index, i64, false));
  builder.branch(builder.compare(Predicate::Ne, builder.binaryWith(Op::And, shifted, 1), builder.constant(i64, 0)),
                 taken, otherwise);
  renameIncoming(taken, block, inside);
  copyIncoming(otherwise, block, inside);
  return true;
}

}  // namespace

bool makeSwitchTables(Module& module, Context& context) {
  unsigned made = 0;
  unsigned bitTests = 0;
  for (const Function* function : module.functions()) {
    for (size_t id = 0, count = function->blocks().size(); id < count; ++id) {
      Value* choice = function->blocks()[id]->terminator();
      bool suits = choice->is(Op::Switch) && choice->caseCount() >= minCases && choice->caseCount() <= maxCases;
      if (suits && makeTable(choice)) {
        ++made;
      } else if (suits && makeBitTest(choice)) {
        ++bitTests;
      }
    }
  }
  context.count("switch-table.switch", made);
  context.count("switch-table.bit-test", bitTests);
  return made + bitTests > 0;
}

}  // namespace midend
