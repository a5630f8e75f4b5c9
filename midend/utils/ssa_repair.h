#pragma once

#include <unordered_map>

#include "midend/ir/function.h"

namespace midend {

/// Restores SSA form after code is duplicated, for a whole pass at once.
///
/// Each duplicated value becomes a variable in a temporary slot, which its original and its copies assign; finish()
/// has the uses read it, and promotes the slots. Until then, uses go on naming the original.
class SsaRepair {
 public:
  explicit SsaRepair(ir::Function& function) : function_(function) {}

  /// From the end of `block` on, `copy` stands for `original`. The original must stay in its block until finish().
  void addCopy(ir::Value* original, ir::Value* copy, ir::Block* block);

  /// A slot for the caller's own plain loads and stores of one type, which finish() promotes too.
  ir::Value* createVariable(ir::Type type);

  /// Normalises the function if there is anything to repair.
  void finish();

 private:
  ir::Value* startOf(const ir::Block* block);
  void rewriteUses(ir::Value* original, ir::Value* slot);

  ir::Function& function_;
  std::vector<ir::Value*> originals_;
  std::vector<ir::Value*> slots_;
  std::unordered_map<const ir::Value*, ir::Value*> slotOf_;
  std::unordered_map<const ir::Block*, ir::Value*> starts_;
};

}  // namespace midend
