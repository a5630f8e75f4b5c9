#include "backend/analysis/def_use.h"

#include <algorithm>

#include "backend/mir/debug_values.h"

namespace backend {
namespace {

/// Keeps each query constant-time on a long chain of copies.
constexpr unsigned maxCopyChain = 32;

}  // namespace

DefUse::DefUse(const MachineFunction& function) : debug_(function.debug.get()) {
  entries_.reserve(function.registerCount());
  for (const Block* block : function.blocks) {
    for (Instruction& instruction : *block) add(instruction);
  }
}

DefUse::Entry& DefUse::entry(Reg reg) {
  while (entries_.size() <= reg.index()) entries_.push_back({nullptr, std::pmr::vector<Instruction*>(&arena_)});
  return entries_[reg.index()];
}

void DefUse::add(Instruction& instruction) {
  for (const Operand& operand : instruction.operands) {
    if (!operand.isVirtual()) continue;
    if (operand.isDef) {
      entry(operand.reg).definition = &instruction;
    } else {
      entry(operand.reg).users.push_back(&instruction);
    }
  }
}

void DefUse::remove(Instruction& instruction) {
  for (const Operand& operand : instruction.operands) {
    if (!operand.isVirtual()) continue;
    if (!operand.isDef) {
      removeUser(operand.reg, instruction);
    } else if (definition(operand.reg) == &instruction) {
      entry(operand.reg).definition = nullptr;
    }
  }
}

/// Passes walk through the code, so the user is near the one removed before it, or else has just been added.
/// Searching outwards from there keeps a walk over all the users of a register linear.
void DefUse::removeUser(Reg reg, const Instruction& user) {
  auto& [definition, users, lastRemoved] = entry(reg);
  for (size_t distance = 0; distance < users.size(); ++distance) {
    for (size_t index : {users.size() - 1 - distance, lastRemoved + distance, lastRemoved - distance}) {
      // An index that would be negative has wrapped round, and is too large as well.
      if (index >= users.size() || users[index] != &user) continue;
      users[index] = users.back();
      users.pop_back();
      lastRemoved = index;
      return;
    }
  }
}

void DefUse::erase(Instruction& instruction) {
  remove(instruction);
  instruction.erase();
}

void DefUse::setUse(Instruction& user, Operand& operand, Reg reg) {
  if (operand.isVirtual()) removeUser(operand.reg, user);
  operand.reg = reg;
  if (reg.isVirtual()) entry(reg).users.push_back(&user);
}

void DefUse::replaceAllUses(Reg from, Reg to) {
  if (from == to) return;
  if (debug_ != nullptr) debug_->replacements[from.index()] = to.index();
  entry(std::max(from, to));
  for (Instruction* user : entry(from).users) {
    for (Operand& operand : user->operands) {
      if (operand.isUse() && operand.reg == from) operand.reg = to;
    }
    entry(to).users.push_back(user);
  }
  entry(from).users.clear();
}

CopyRoot copyRoot(const MachineFunction& function, const DefUse& defUse, Reg reg) {
  CopyRoot root{reg, reg.isVirtual() ? function.classOf(reg).bytes : 0U};
  for (unsigned step = 0; step < maxCopyChain; ++step) {
    const Instruction* definition = defUse.definition(root.reg);
    if (definition == nullptr || (!definition->is(op::Copy) && !definition->is(op::Widen))) break;
    const Operand& source = (*definition)[1];
    if (source.isVirtual() && source.count != function.classOf(source.reg).count) break;
    root = {source.reg, std::min<unsigned>(root.bytes, source.bytes)};
  }
  return root;
}

}  // namespace backend
