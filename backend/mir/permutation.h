#pragma once

#include <string>

#include "backend/mir/instruction.h"

namespace backend {

/// The immediate of a `perm`: for each lane of the result, the lane of the input that it comes from.
class Permutation {
 public:
  Permutation(unsigned lanes, int64_t nibbles) : lanes_(lanes), nibbles_(nibbles) {}
  explicit Permutation(const Instruction& perm) : Permutation(perm.shape.lanes(), perm[2].value) {}

  template <typename SourceOf>
  static Permutation from(unsigned lanes, SourceOf sourceOf) {
    int64_t nibbles = 0;
    for (unsigned lane = 0; lane < lanes; ++lane) nibbles |= static_cast<int64_t>(sourceOf(lane)) << nibbleBits * lane;
    return {lanes, nibbles};
  }

  unsigned lanes() const { return lanes_; }
  int64_t immediate() const { return nibbles_; }
  unsigned operator[](unsigned lane) const { return (nibbles_ >> nibbleBits * lane) & (lanes_ - 1); }
  bool operator==(const Permutation&) const = default;

  bool isIdentity() const;
  /// Whether it loses no lane, and so has an inverse.
  bool isOneToOne() const { return inverse().after(*this).isIdentity(); }
  Permutation inverse() const;
  /// The one permutation that does `first` and then this one.
  Permutation after(const Permutation& first) const;
  /// The same movement, described for lanes that are each cut into `parts`.
  unsigned sourceOfPart(unsigned part, unsigned parts) const { return (*this)[part / parts] * parts + part % parts; }
  /// The bytes of a vector, permuted.
  std::string appliedTo(const std::string& bytes) const;

 private:
  static constexpr unsigned nibbleBits = 4;

  unsigned lanes_;
  int64_t nibbles_;
};

}  // namespace backend
