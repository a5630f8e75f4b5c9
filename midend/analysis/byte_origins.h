#pragma once

#include <vector>

#include "midend/ir/target_facts.h"
#include "midend/ir/value.h"

namespace midend {

/// One byte of an integer: byte `index` of `source`, counted from the lowest, or zero if that is null.
struct ByteOrigin {
  ir::Value* source = nullptr;
  int64_t index = 0;

  bool operator==(const ByteOrigin&) const = default;
};

/// Where each byte of an integer comes from, lowest first. Looks a bounded way back through shifts, masks, extensions
/// and swaps, and through ORs and sums of bytes that do not meet. A value that is none of those is its own source.
std::vector<ByteOrigin> byteOriginsOf(ir::Value* value);

/// Whether one unaligned access or byte swap beats several narrow operations. Every target is little-endian.
bool mergesBytes(const ir::TargetFacts& target);

}  // namespace midend
