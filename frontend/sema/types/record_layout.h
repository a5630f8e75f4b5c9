#pragma once

#include "frontend/ast/type.h"

namespace frontend {

/// Places the members of a struct or union, as gcc does on System V platforms.
///
///     struct { char c; int a : 5, b : 28; }   =>   c at byte 0, a at bit 8, b at bit 32; 8 bytes
class RecordLayout {
 public:
  struct Rules {
    bool isPacked = false;
    uint32_t packing = 0;  ///< From `#pragma pack`: the greatest alignment of a member, or 0.
    bool unnamedBitFieldsAlign = false;
  };

  RecordLayout(Record& record, Rules rules) : record_(record), rules_(rules) {}

  /// `member` has all but its place and its alignment. `requested` is an alignment of its own, or 0.
  void add(Member member, uint32_t requested, bool isPacked);

  uint64_t bytesSoFar() const { return (endBit_ + 7) / 8; }

  void finish(uint32_t requested);

 private:
  uint32_t limited(uint32_t alignment) const;
  uint64_t placeBitField(Member& member, uint64_t start, uint32_t requested, bool isPacked) const;
  void chooseStorage(size_t first, size_t end);

  Record& record_;
  Rules rules_;
  uint64_t endBit_ = 0;
  std::vector<uint64_t> firstBits_;  ///< By member.
};

}  // namespace frontend
