#pragma once

#include <span>
#include <vector>

#include "backend/mir/function.h"

namespace backend {

/// The definition and the users of each virtual register, in SSA form. A pass builds one and keeps it true:
///
///     defUse.remove(instruction);  /* change its operands */  defUse.add(instruction);
class DefUse {
 public:
  explicit DefUse(const MachineFunction& function);

  /// Null for a physical register.
  Instruction* definition(Reg reg) const { return knows(reg) ? entries_[reg.index()].definition : nullptr; }
  /// An instruction appears once for each operand that reads `reg`. Any edit invalidates the span.
  std::span<Instruction* const> users(Reg reg) const {
    return knows(reg) ? std::span<Instruction* const>(entries_[reg.index()].users) : std::span<Instruction* const>();
  }
  bool isUsed(Reg reg) const { return !users(reg).empty(); }
  bool hasOneUse(Reg reg) const { return users(reg).size() == 1; }

  void add(Instruction& instruction);
  void remove(Instruction& instruction);
  /// Removes it here and from its block.
  void erase(Instruction& instruction);
  /// Makes one operand of `user` read `reg`.
  void setUse(Instruction& user, Operand& operand, Reg reg);
  /// Both are virtual.
  void replaceAllUses(Reg from, Reg to);

 private:
  struct Entry {
    Instruction* definition;
    std::pmr::vector<Instruction*> users;
    size_t lastRemoved = 0;  ///< An index into `users`.
  };

  bool knows(Reg reg) const { return reg.isVirtual() && reg.index() < entries_.size(); }
  Entry& entry(Reg reg);
  void removeUser(Reg reg, const Instruction& user);

  DebugValues* debug_;
  std::pmr::monotonic_buffer_resource arena_;
  std::vector<Entry> entries_;
};

/// Where a value's bits come from: follow `copy` and `widen` upwards until another opcode or a physical register.
/// A physical root names a register, not a value, so two such roots prove nothing.
struct CopyRoot {
  Reg reg;
  unsigned bytes;  ///< How many low bytes are known to be equal.
};
CopyRoot copyRoot(const MachineFunction& function, const DefUse& defUse, Reg reg);

}  // namespace backend
