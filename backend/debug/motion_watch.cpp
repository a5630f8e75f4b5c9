#include "backend/debug/motion_watch.h"

#include <algorithm>
#include <utility>

#include "backend/mir/debug_values.h"

namespace backend {

MotionWatch::MotionWatch(MachineFunction& function) : function_(function), origins_(1) {
  DebugValues& debug = *function.debug;
  std::vector<ir::DebugPoint> old = std::exchange(debug.points, {{}});
  std::vector<uint32_t> firstTwin(old.size());
  for (const Block* block : function.blocks) {
    uint32_t current = 0;
    for (Instruction& instruction : *block) {
      uint32_t& point = instruction.location.point;
      if (point == 0) continue;
      if (std::exchange(current, point) != point) {
        uint32_t added = debug.add(firstTwin[point] == 0 ? std::move(old[point]) : debug.points[firstTwin[point]]);
        firstTwin[point] = added;
        origins_.push_back({block, static_cast<uint32_t>(writes_.size())});
      }
      point = static_cast<uint32_t>(debug.points.size() - 1);
      if (!isWrite(instruction)) continue;
      writes_.push_back({block, instruction.is(op::StorePair)});
      current = 0;
    }
  }
}

/// Spills and saved registers are none of the source's business.
bool MotionWatch::isWrite(const Instruction& instruction) const {
  if (instruction.has(Calls) || instruction.is(op::TailCall)) return true;
  if (!instruction.mayStore() || instruction.unwind) return false;
  Anchor object = instruction.facts().object;
  return !object.isSlot() || function_.slots[object.id].kind != Slot::Kind::Spill;
}

void MotionWatch::judge() {
  // Once the frame is built, blocks are joined and copied whole, but nothing moves between them.
  bool blocksAreKept = function_.form < Form::Framed;
  std::vector<std::vector<Instruction*>> runs;
  for (const Block* block : function_.blocks) {
    const Block* runOrigin = nullptr;
    for (Instruction& instruction : *block) {
      uint32_t& point = instruction.location.point;
      if (blocksAreKept && origins_[point].block != block) point = 0;
      if (point == 0) continue;
      const Origin& origin = origins_[point];
      if (std::exchange(runOrigin, origin.block) != origin.block) runs.emplace_back();
      runs.back().push_back(&instruction);
      if (!isWrite(instruction) || origin.writesBefore >= writes_.size()) continue;
      Write& write = writes_[origin.writesBefore];
      write.survives = true;
      write.isJoined = instruction.is(op::StorePair) && !write.wasPair;
    }
  }
  findPassedWrites();
  for (const std::vector<Instruction*>& run : runs) judgeRun(run);
}

/// Each joined write accounts for one that vanished. Where the two counts differ, one is on its way to the other.
void MotionWatch::findPassedWrites() {
  if (std::ranges::none_of(writes_, &Write::isJoined)) return;
  const Block* block = nullptr;
  int balance = 0;
  for (Write& write : writes_) {
    if (std::exchange(block, write.block) != write.block) balance = 0;
    write.isPassed = balance != 0;
    balance += (write.survives ? 0 : 1) - (write.isJoined ? 1 : 0);
  }
}

bool MotionWatch::hasVanished(uint32_t write, const Block* block) const {
  return write < writes_.size() && writes_[write].block == block && !writes_[write].survives;
}

/// `run` came from one block. An instruction's rank is how many writes stood before it, and it is still a stop if
/// the writes now before it and after it agree with that.
void MotionWatch::judgeRun(const std::vector<Instruction*>& run) {
  auto rankOf = [&](const Instruction* instruction) { return origins_[instruction->location.point].writesBefore; };
  std::vector<uint32_t> earliestToCome(run.size() + 1, UINT32_MAX);
  for (size_t index = run.size(); index-- > 0;) {
    earliestToCome[index] = std::min(earliestToCome[index + 1], isWrite(*run[index]) ? rankOf(run[index]) : UINT32_MAX);
  }
  DebugValues& debug = *function_.debug;
  const Block* origin = origins_[run.front()->location.point].block;
  uint32_t writesPassed = 0;
  for (size_t index = 0; index < run.size(); ++index) {
    uint32_t rank = rankOf(run[index]);
    bool isInOrder = writesPassed <= rank && rank <= earliestToCome[index] && !hasVanished(rank - 1, origin) &&
                     !hasVanished(rank, origin) && !(rank < writes_.size() && writes_[rank].isPassed);
    if (isWrite(*run[index])) writesPassed = std::max(writesPassed, rank + 1);
    uint32_t& point = run[index]->location.point;
    if (isInOrder || !debug.points[point].isStop) continue;
    point = debug.add(debug.points[point]);
    debug.points[point].isStop = false;
  }
}

}  // namespace backend
