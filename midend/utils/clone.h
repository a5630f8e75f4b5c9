#pragma once

#include <optional>
#include <span>
#include <unordered_map>

#include "midend/ir/builder.h"
#include "midend/utils/debug_cloner.h"

namespace midend {

/// Copies code, within a function or into another, and remembers what stands for what.
class Cloner {
 public:
  explicit Cloner(ir::Function& destination);

  /// Set if the copy leads into the original, so that the code beyond still sees only the original's values.
  bool runsBeforeOriginal = false;

  /// For code from another function, once its parameters and slots are mapped: brings its debug records along.
  /// `call` is where it is being inlined, if it is.
  void adopt(const ir::Function& source, const ir::Value* call);

  void map(const ir::Value* original, ir::Value* copy);
  /// For a block outside the region that is copied: edges to it or from it take `copy` instead.
  void map(const ir::Block* original, ir::Block* copy) { blocks_[original] = copy; }
  bool has(const ir::Value* original) const { return values_.contains(original); }

  /// The copy; or for a constant or a symbol its twin in the destination; or else the original.
  ir::Value* operator[](ir::Value* original);
  ir::Block* operator[](ir::Block* original) const;

  /// Copies one instruction that is not a phi. It keeps its own location.
  ir::Value* clone(const ir::Value* instruction, ir::Builder& builder);

  /// Copies blocks, which are given in reverse postorder. A phi that is already mapped is not copied.
  /// Edges that leave the region go where the originals' do, and the phis there get entries for them. The caller
  /// makes the edges into the copy; the copied phis keep their entries for blocks outside the region.
  void cloneBlocks(std::span<ir::Block* const> blocks);

 private:
  void addExitEntries(ir::Block* block);

  ir::Function& function_;
  std::unordered_map<const ir::Value*, ir::Value*> values_;
  std::unordered_map<const ir::Block*, ir::Block*> blocks_;
  std::vector<ir::Value*> operands_;
  std::vector<ir::Block*> successors_;
  std::optional<DebugCloner> debug_;  ///< Only under -g.
};

/// A new internal function with the same signature, facts and body, named after the original and `suffix`.
ir::Function* cloneFunction(const ir::Function& original, std::string_view suffix);

}  // namespace midend
