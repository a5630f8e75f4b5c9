#include "backend/utils/cfg_edit.h"

#include <algorithm>
#include <map>
#include <utility>

#include "backend/analysis/control_flow.h"
#include "backend/mir/builder.h"

namespace backend {
namespace {

/// Moves the blocks from `firstNew` on to their places. `ranks` has one for each of them, where old block N has 3N + 1.
void placeNewBlocks(MachineFunction& function, size_t firstNew, const std::vector<size_t>& ranks) {
  std::ranges::stable_sort(function.blocks, {}, [&](const Block* block) {
    return block->index < firstNew ? size_t{3} * block->index + 1 : ranks[block->index - firstNew];
  });
  function.updateCfg();
}

size_t rankBefore(const Block* block) {
  return size_t{3} * block->index;
}

size_t rankAfter(const Block* block) {
  return rankBefore(block) + 2;
}

/// Removes the entries of `phi` whose block `goes`, and returns them.
template <typename Predicate>
std::vector<std::pair<Reg, Block*>> takeIncoming(Instruction& phi, Predicate goes) {
  std::vector<std::pair<Reg, Block*>> taken;
  size_t kept = 1;
  for (size_t index = 1; index < phi.operands.size(); index += 2) {
    if (goes(phi[index + 1].block)) {
      taken.emplace_back(phi[index].reg, phi[index + 1].block);
    } else {
      phi[kept++] = phi[index];
      phi[kept++] = phi[index + 1];
    }
  }
  phi.operands.resize(kept);
  return taken;
}

/// Where the entries bring different values to a phi, the preheader gets a phi of its own.
void addPreheader(MachineFunction& function, Block* header, const std::vector<Block*>& entries) {
  Block* preheader = function.newBlock();
  Builder builder(function, preheader);
  auto isEntry = [&](const Block* block) {
    return std::ranges::binary_search(entries, block->index, {}, &Block::index);
  };
  for (Instruction& phi : *header) {
    if (!phi.is(op::Phi)) break;
    auto taken = takeIncoming(phi, isEntry);
    Reg value = taken.front().first;
    if (std::ranges::any_of(taken, [&](const auto& entry) { return entry.first != value; })) {
      value = function.newRegister(function.classOf(phi.result()));
      Instruction* merged = builder.emit(op::Phi, phi.shape, {value});
      for (auto [reg, from] : taken) merged->addIncoming(reg, from);
    }
    phi.addIncoming(value, preheader);
  }
  builder.jump(header);
  for (Block* entry : entries) retarget(entry, header, preheader);
}

}  // namespace

void retarget(Block* block, const Block* from, Block* to) {
  for (Operand& operand : block->terminator()->operands) {
    if (operand.isBlock() && operand.block == from) operand.block = to;
  }
}

void invertBranch(Instruction& branch) {
  std::swap(branch.branchTarget(true), branch.branchTarget(false));
  branch.condition = inverted(branch.condition);
  branch.takenPercent = 100 - branch.takenPercent;
}

std::vector<Block*> splitEdges(MachineFunction& function, std::span<const BlockEdge> edges) {
  if (edges.empty()) return {};
  size_t firstNew = function.blocks.size();
  std::map<std::pair<uint32_t, uint32_t>, Block*> middles;
  std::vector<Block*> result;
  std::vector<size_t> ranks;
  for (const BlockEdge& edge : edges) {
    Block*& middle = middles[{edge.from->index, edge.to->index}];
    if (middle == nullptr) {
      middle = function.newBlock();
      Builder(function, middle).jump(edge.to);
      ranks.push_back(rankAfter(edge.from));
    }
    result.push_back(middle);
  }

  auto redirect = [&](Block*& named, const Block* from, const Block* to) {
    auto found = middles.find({from->index, to->index});
    if (found != middles.end()) named = found->second;
  };
  for (Block* block : std::span(function.blocks).first(firstNew)) {
    for (Operand& operand : block->terminator()->operands) {
      if (operand.isBlock()) redirect(operand.block, block, operand.block);
    }
    for (Instruction* phi = block->first(); phi->is(op::Phi); phi = phi->next()) {
      for (Operand& operand : phi->operands) {
        if (operand.isBlock()) redirect(operand.block, operand.block, block);
      }
    }
  }
  placeNewBlocks(function, firstNew, ranks);
  return result;
}

bool addPreheaders(MachineFunction& function) {
  support::CycleForest forest(graphOf(function));
  size_t firstNew = function.blocks.size();
  std::vector<size_t> ranks;
  for (support::CycleId id = 0; id < forest.cycles().size(); ++id) {
    if (!forest[id].isReducible) continue;
    Block* header = function.blocks[forest[id].header];
    std::vector<Block*> entries;
    for (Block* predecessor : header->predecessors) {
      if (!forest.contains(id, predecessor->index)) entries.push_back(predecessor);
    }
    if (entries.size() == 1 && entries[0]->terminator()->is(op::Jump)) continue;
    addPreheader(function, header, entries);
    ranks.push_back(rankBefore(header));
  }
  if (ranks.empty()) return false;
  placeNewBlocks(function, firstNew, ranks);
  return true;
}

void dropStalePhiEntries(const MachineFunction& function) {
  for (const Block* block : function.blocks) {
    auto isStale = [&](const Block* from) {
      return !std::ranges::binary_search(block->predecessors, from->index, {}, &Block::index);
    };
    for (Instruction* phi = block->first(); phi->is(op::Phi); phi = phi->next()) takeIncoming(*phi, isStale);
  }
}

bool removeUnreachableBlocks(MachineFunction& function) {
  function.updateCfg();
  support::DepthFirstSearch search(graphOf(function));
  auto isDead = [&](const Block* block) { return !search.reaches(block->index); };
  if (std::erase_if(function.blocks, isDead) == 0) return false;
  for (const Block* block : function.blocks) {
    for (Instruction* phi = block->first(); phi->is(op::Phi); phi = phi->next()) takeIncoming(*phi, isDead);
  }
  function.updateCfg();
  return true;
}

}  // namespace backend
