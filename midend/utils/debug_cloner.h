#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>

#include "midend/ir/debug_info.h"

namespace ir {
class DebugValues;
class Function;
}  // namespace ir

namespace midend {
class Cloner;

/// The part of Cloner that, under -g, gives each copy a debug point in terms of the copied values.
class DebugCloner {
 public:
  explicit DebugCloner(ir::Function& destination) : destination_(destination) {}

  /// See Cloner::adopt.
  void adopt(const ir::Function& source, const ir::Value* call, Cloner& cloner);
  void noteMapped(const ir::Value* original, const Cloner& cloner);
  void giveOwnPoint(const ir::Value* original, ir::Value* copy, Cloner& cloner);

 private:
  ir::DebugValue translate(ir::DebugValue value, Cloner& cloner) const;
  std::optional<uint32_t> importInlining(uint32_t inlining);
  std::optional<uint32_t> importPart(uint32_t part, Cloner& cloner);
  uint32_t copyPoint(const ir::Value* original, Cloner& cloner);

  ir::Function& destination_;
  uint32_t region_ = 0;
  uint32_t latestOriginal_ = 0;  ///< With latestCopy_: neighbours mostly share a point.
  uint32_t latestCopy_ = 0;

  // For code from another function.
  const ir::DebugValues* source_ = nullptr;
  ir::DebugPoint atCall_;
  std::unordered_map<uint32_t, uint32_t> inlinings_;
  std::unordered_map<uint32_t, uint32_t> parts_;
};

}  // namespace midend
