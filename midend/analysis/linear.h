#pragma once

#include <array>
#include <optional>
#include <span>

#include "midend/ir/function.h"

namespace midend {

/// A sum of constant multiples of values, plus a constant. Like the IR's own arithmetic it is modulo 2^width.
class Linear {
 public:
  static constexpr unsigned maxTerms = 8;

  struct Term {
    ir::Value* value;
    int64_t factor;

    bool operator==(const Term&) const = default;
  };

  explicit Linear(ir::Type type, int64_t constant = 0);

  /// Takes an integer apart through additions, subtractions and multiplications by constants, to a limited depth.
  static Linear of(ir::Value* value) { return of(value, value->type); }
  /// The low bits of the value that `type` has. This also looks through extensions that keep those bits.
  static Linear of(ir::Value* value, ir::Type type);

  ir::Type type() const { return type_; }
  int64_t constant() const { return constant_; }
  /// In order of value id; no factor is 0.
  std::span<const Term> terms() const { return {terms_.data(), count_}; }
  bool isConstant() const { return count_ == 0; }
  bool isZero() const { return count_ == 0 && constant_ == 0; }
  int64_t factorOf(const ir::Value* value) const;
  bool hasSameTerms(const Linear& other) const;
  bool operator==(const Linear& other) const { return constant_ == other.constant_ && hasSameTerms(other); }

  void addConstant(int64_t amount, int64_t factor = 1);
  /// These return false, leaving the sum unusable, if it would get too many terms.
  [[nodiscard]] bool addTerm(ir::Value* value, int64_t factor);
  [[nodiscard]] bool add(const Linear& other, int64_t factor = 1);
  void remove(const ir::Value* value);

 private:
  bool expand(ir::Value* value, int64_t factor, unsigned& stepsLeft);

  ir::Type type_;
  uint8_t count_ = 0;
  int64_t constant_ = 0;
  std::array<Term, maxTerms> terms_{};
};

/// For `x + a` and `x + b`, gives a and b, which are equal just when those are. Otherwise gives the two as they are.
std::pair<ir::Value*, ir::Value*> withoutCommonTerms(ir::Value* first, ir::Value* second);

/// A value that is `operand * factor`, written as a multiplication or a left shift by a constant.
struct Scaled {
  ir::Value* operand;
  int64_t factor;
};
std::optional<Scaled> asScaled(const ir::Value* value);
/// The positive constant that a signed division or an arithmetic shift divides by, rounding apart. Otherwise 0.
int64_t constantDivisorOf(const ir::Value* value);

constexpr int64_t wrappingAdd(int64_t a, int64_t b) {
  return static_cast<int64_t>(static_cast<uint64_t>(a) + static_cast<uint64_t>(b));
}
constexpr int64_t wrappingMultiply(int64_t a, int64_t b) {
  return static_cast<int64_t>(static_cast<uint64_t>(a) * static_cast<uint64_t>(b));
}
constexpr int64_t wrappingNegate(int64_t a) {
  return wrappingMultiply(a, -1);
}
constexpr uint64_t magnitude(int64_t a) {
  return static_cast<uint64_t>(a < 0 ? wrappingNegate(a) : a);
}

}  // namespace midend
