#include "midend/ipo/constant_table.h"

#include <algorithm>
#include <cstring>

#include "midend/analysis/alias.h"
#include "midend/analysis/call_graph.h"
#include "midend/analysis/dominators.h"
#include "midend/analysis/objects.h"
#include "midend/context.h"
#include "midend/ir/module.h"

namespace midend {
namespace {

using namespace ir;

constexpr int64_t maxTableBytes = 1 << 16;

/// Does to `contents` what the write does to the slot, if that is all known.
bool applyWrite(const Value* write, const Value* slot, std::string& contents) {
  auto [base, offset] = stripOffsets(write->operand(0));
  int64_t bytes = rangeOf(write).bytes;
  if (base != slot || offset < 0 || bytes < 0 || offset > slot->slotBytes() - bytes) return false;
  const Value* source = write->operand(1);
  if (write->is(Op::Copy) || !source->isConstant() || source->type.isVector()) return false;
  if (write->is(Op::Fill)) {
    std::fill_n(contents.begin() + offset, bytes, static_cast<char>(source->bits()));
  } else {
    int64_t bits = source->bits();
    std::memcpy(&contents[offset], &bits, bytes);
  }
  return true;
}

/// A slot whose one write copies a whole constant variable can simply be that variable.
Variable* copiedConstant(const PointerUses& uses, const Value* slot) {
  const Value* write = uses.writes[0];
  if (uses.writes.size() > 1 || !write->is(Op::Copy) || write->operand(0) != slot) return nullptr;
  Variable* source = variableOf(write->operand(1));
  if (!source || !source->isConstant || !source->isPrivate()) return nullptr;
  return rangeOf(write).bytes == slot->slotBytes() ? source : nullptr;
}

bool makeTable(Function& function, Value* slot, const CallGraph& graph, std::optional<Dominators>& dominators) {
  PointerUses uses = usesOfPointer(slot);
  if (uses.isPassedOn || uses.reads.empty() || uses.writes.empty() || slot->slotBytes() > maxTableBytes) return false;
  // A callee could compare the addresses of two calls' arrays, which must differ while both calls are running.
  bool isShown = std::ranges::any_of(uses.reads, [](const Value* read) { return read->is(Op::Call); });
  if (isShown && (graph.isRecursive(function) || !graph.belongsToMain(function))) return false;
  const Block* block = uses.writes[0]->block;
  if (std::ranges::any_of(uses.writes, [&](const Value* write) { return write->block != block; })) return false;
  std::ranges::sort(uses.writes, [](const Value* a, const Value* b) { return a->comesBefore(b); });
  if (!dominators) dominators.emplace(function);
  auto followsWrites = [&](const Value* read) { return dominators->dominates(uses.writes.back(), read); };
  if (!std::ranges::all_of(uses.reads, followsWrites)) return false;

  Variable* table = isShown ? nullptr : copiedConstant(uses, slot);
  if (!table) {
    std::string contents(slot->slotBytes(), '\0');
    if (!std::ranges::all_of(uses.writes, [&](const Value* write) { return applyWrite(write, slot, contents); })) {
      return false;
    }
    table = function.module.createVariable(function.module.freeName(function.name + ".table"), slot->slotBytes(),
                                           slot->alignment);
    table->linkage = Linkage::Internal;
    table->isConstant = true;
    table->data.push_back({0, std::move(contents)});
  }
  for (Value* write : uses.writes) write->erase();
  for (Value* marker : uses.markers) marker->erase();
  slot->replaceAllUsesWith(function.addressOf(table));
  return true;
}

}  // namespace

bool findConstantTables(Module& module, Context& context) {
  CallGraph graph(module);
  unsigned found = 0;
  for (Function* function : module.functions()) {
    std::optional<Dominators> dominators;
    for (Value* slot : function->slots()) found += makeTable(*function, slot, graph, dominators) ? 1 : 0;
  }
  context.count("constant-table.slot", found);
  return found > 0;
}

}  // namespace midend
