#pragma once

#include "midend/ir/module.h"

namespace midend {

/// Who calls whom, as a snapshot of a module whose functions are normalised.
class CallGraph {
 public:
  explicit CallGraph(const ir::Module& module);

  /// The direct calls to the function, in program order.
  const std::vector<ir::Value*>& callsTo(const ir::Function& function) const { return nodes_[function.id].calls; }
  /// Whether callsTo is every way that the function can be entered.
  bool allCallersAreKnown(const ir::Function& function) const { return !nodes_[function.id].isOpen; }
  /// Whether direct calls can lead from the function back to it.
  bool isRecursive(const ir::Function& function) const { return nodes_[function.id].isRecursive; }
  /// Whether only direct calls from `main` can lead here, so that no other thread or signal handler runs it.
  bool belongsToMain(const ir::Function& function) const { return !nodes_[function.id].hasOtherRoot; }
  /// `main`, if the module is a whole program that never calls it or takes its address. It then runs once.
  ir::Function* mainRunOnce() const { return main_; }

  /// The defined functions in groups that call each other, callees before callers.
  const std::vector<std::vector<ir::Function*>>& bottomUp() const { return groups_; }

 private:
  struct Node {
    std::vector<ir::Value*> calls;
    bool isOpen = false;
    bool isAddressTaken = false;
    bool isRecursive = false;
    bool hasOtherRoot = false;
  };

  void scan(const ir::Function& function);
  void findGroups(const ir::Module& module);
  void findRoots();

  std::vector<Node> nodes_;
  std::vector<std::vector<ir::Function*>> groups_;
  ir::Function* main_ = nullptr;
};

/// The calls in the blocks, in order.
std::vector<ir::Value*> callsIn(std::span<ir::Block* const> blocks);

inline ir::Function& callerOf(const ir::Value* call) {
  return call->block->function;
}

}  // namespace midend
