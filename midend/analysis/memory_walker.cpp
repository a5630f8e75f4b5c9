#include "midend/analysis/memory_walker.h"

#include <algorithm>
#include <utility>

#include "midend/analysis/constant_memory.h"
#include "midend/analysis/objects.h"
#include "midend/analysis/purity.h"

namespace midend {
namespace {

using namespace ir;

constexpr size_t maxChangesSearched = 128;
constexpr size_t maxBlocksBeforeJoin = 64;
constexpr unsigned maxInstructionsAhead = 96;
constexpr size_t maxLoopWrites = 256;
constexpr size_t maxLoopAccesses = 400;

/// What a plain write certainly sets. That leaves out the padding of an f80.
MemoryRange bytesSetBy(const Value* write) {
  if (write->is(Op::Store) && accessType(write) == f80) return {write->operand(0), f80.bits() / 8};
  return rangeOf(write);
}

bool covers(const MemoryRange& outer, const MemoryRange& inner) {
  auto [base, offset] = stripOffsets(outer.pointer);
  auto [innerBase, innerOffset] = stripOffsets(inner.pointer);
  int64_t inside = wrappingAdd(innerOffset, wrappingNegate(offset));
  return base == innerBase && inner.bytes >= 0 && inside >= 0 && inside <= outer.bytes - inner.bytes;
}

}  // namespace

uint32_t MemoryWalker::addChange(uint32_t previous, const Value* write, bool isCertain) {
  changes_.push_back({write, isCertain, previous, changes_[previous].depth + 1});
  return static_cast<uint32_t>(changes_.size() - 1);
}

/// `seenFor` is by block: the last join whose search met it.
uint32_t MemoryWalker::addChangesAtJoin(const Block* join, std::span<const std::vector<const Value*>> writesIn,
                                        std::vector<const Block*>& seenFor) {
  const Block* above = dominators_.parent(join);
  std::vector<const Block*> between{join};
  size_t writes = 0;
  for (size_t i = 0; i < between.size(); ++i) {
    for (const Block* block : between[i]->predecessors()) {
      if (block == above || std::exchange(seenFor[block->id], join) == join) continue;
      between.push_back(block);
      writes += writesIn[block->id].size();
      if (between.size() > maxBlocksBeforeJoin || writes > maxChangesSearched) {
        return addChange(atEnd_[above->id], nullptr, false);
      }
    }
  }
  uint32_t latest = atEnd_[above->id];
  for (const Block* block : std::span(between).subspan(1)) {
    for (const Value* write : writesIn[block->id]) latest = addChange(latest, write, false);
  }
  return latest;
}

void MemoryWalker::buildChains() {
  changes_.emplace_back();
  before_.emplace(function_);
  const std::vector<Block*>& blocks = function_.blocks();
  std::vector<std::vector<const Value*>> writesIn(blocks.size());
  bool hasWrites = false;
  for (const Block* block : blocks) {
    for (const Value* instruction : block->instructions()) {
      if (writesMemory(instruction)) writesIn[block->id].push_back(instruction);
    }
    hasWrites |= !writesIn[block->id].empty();
  }
  std::vector<const Block*> seenFor(blocks.size());
  atEnd_.resize(blocks.size());
  for (const Block* block : blocks) {
    if (!hasWrites || !dominators_.knows(block)) continue;
    uint32_t latest = block == function_.entry() ? 0 : atEnd_[dominators_.parent(block)->id];
    if (block->predecessors().size() > 1) latest = addChangesAtJoin(block, writesIn, seenFor);
    for (const Value* instruction : block->instructions()) {
      (*before_)[instruction] = latest;
      if (writesMemory(instruction)) latest = addChange(latest, instruction, true);
    }
    atEnd_[block->id] = latest;
  }
}

template <typename Matters>
MemoryWalker::Change MemoryWalker::search(uint32_t start, Matters matters) const {
  const Change* change = &changes_[start];
  for (size_t searched = 0; searched < maxChangesSearched; ++searched, change = &changes_[change->previous]) {
    if (!change->write || (!change->write->isErased() && matters(change->write))) return *change;
  }
  return {nullptr, false, change->previous, change->depth};
}

bool MemoryWalker::mayChange(const Value* write, const Value* access) {
  return access->is(Op::Call) ? alias_.mayChangeResultOf(write, access) : alias_.mayWrite(write, rangeOf(access));
}

MemoryWalker::Change MemoryWalker::lastChangeBefore(const Value* access) {
  if (changes_.empty()) buildChains();
  if (access->is(Op::Call) && !readsMemory(access)) return changes_[0];
  return search(before_->get(access), [&](const Value* write) { return mayChange(write, access); });
}

MemoryWalker::Change MemoryWalker::lastChangeIn(const Block* block, const MemoryRange& range) {
  if (changes_.empty()) buildChains();
  while (!dominators_.knows(block)) block = block->onlyPredecessor();
  return search(atEnd_[block->id], [&](const Value* write) { return alias_.mayWrite(write, range); });
}

Value* MemoryWalker::valueLeftBy(const Change& change, Value* pointer, Type type) {
  const Value* write = change.write;
  if (!change.isCertain || !isPlainWrite(write) || !covers(rangeOf(write), {pointer, type.bytes()})) return nullptr;
  Value* written = write->operand(1);
  if (write->is(Op::Store)) return written->type == type ? written : nullptr;
  if (!write->is(Op::Fill) || !written->isConstant() || (type.isWideFloat() && !written->isConstant(0))) return nullptr;
  return write->block->function.constant(type, repeatedByte(written->bits(), type));
}

bool MemoryWalker::mayBeRead(const Value* write) {
  unsigned budget = maxInstructionsAhead;
  return mayBeReadFrom(write->next, write, budget);
}

/// Never follows a back edge, beyond which the write's address may mean other bytes.
bool MemoryWalker::mayBeReadFrom(const Value* start, const Value* write, unsigned& budget) {
  MemoryRange range = bytesSetBy(write);
  const Value* object = alias_.objectOf(range.pointer);
  const Value* instruction = start;
  for (;; instruction = instruction->next) {
    if (budget == 0 || alias_.mayRead(instruction, range)) return true;
    --budget;
    if (isPlainWrite(instruction) && covers(bytesSetBy(instruction), range)) return false;
    if (isLifetimeMarker(instruction->op) && instruction->operand(0) == object) return false;
    if (isTerminator(instruction->op)) break;
  }
  if (instruction->successors().empty()) return !object || !object->is(Op::Slot);
  return std::ranges::any_of(instruction->successors(), [&](const Block* successor) {
    return successor->id <= instruction->block->id || mayBeReadFrom(successor->first(), write, budget);
  });
}

void MemoryWalker::listAccessesOf(const Loop& loop) {
  if (std::exchange(listedLoop_, &loop) == &loop) return;
  loopWrites_.clear();
  loopAccesses_.clear();
  for (const Block* block : loop.blocks) {
    for (Value* instruction : block->instructions()) {
      if (writesMemory(instruction)) loopWrites_.push_back(instruction);
      if (writesMemory(instruction) || readsMemory(instruction)) loopAccesses_.push_back(instruction);
      if (loopWrites_.size() > maxLoopWrites && loopAccesses_.size() > maxLoopAccesses) return;
    }
  }
}

bool MemoryWalker::mayChangeIn(const Loop& loop, const Value* read, const Tolerate& tolerate) {
  listAccessesOf(loop);
  return loopWrites_.size() > maxLoopWrites ||
         std::ranges::any_of(loopWrites_, [&](Value* write) { return mayChange(write, read) && !tolerate(write); });
}

bool MemoryWalker::mayTouchIn(const Loop& loop, const MemoryRange& range, const Tolerate& tolerate) {
  listAccessesOf(loop);
  return loopAccesses_.size() > maxLoopAccesses || std::ranges::any_of(loopAccesses_, [&](Value* other) {
           return (alias_.mayWrite(other, range) || alias_.mayRead(other, range)) && !tolerate(other);
         });
}

}  // namespace midend
