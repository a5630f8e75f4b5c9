#pragma once

#include "midend/analysis/alias.h"
#include "midend/analysis/induction.h"
#include "midend/analysis/ranges.h"

namespace midend {

/// The loop's loads and stores in program order, or nothing if it touches memory in any other way, has a barrier, or
/// has too many to compare in pairs.
std::optional<std::vector<ir::Value*>> plainAccessesOf(const Loop& loop);

/// `b - a` in bytes, if that is a constant whenever both are used to access memory.
std::optional<int64_t> constantDistance(ir::Value* a, ir::Value* b);

/// When two accesses touch the same bytes: how many iterations after the first the second one runs.
struct Distance {
  enum class Kind : uint8_t { Never, Exact, Unknown };
  Kind kind = Kind::Unknown;
  int64_t iterations = 0;

  bool isNever() const { return kind == Kind::Never; }
  bool isUnknown() const { return kind == Kind::Unknown; }
  /// Whether they can meet only within one iteration.
  bool isNeverOrZero() const { return !isUnknown() && iterations == 0; }
  /// Whether the second never runs in an earlier iteration than the first.
  bool isNeverOrForward() const { return !isUnknown() && iterations >= 0; }
};

/// Compares loads and stores across the iterations of loops, subscript by subscript. It reads `a[i * n + j]` as
/// `a[i][j]` where j is known to lie in [0, n).
class Dependences {
 public:
  Dependences(AliasAnalysis& alias, const Ranges& ranges) : alias_(alias), ranges_(ranges) {}

  /// The distance in iterations of `counted`, over one whole run of `region`, which is that loop or one around it.
  Distance distance(const ir::Value* a, const ir::Value* b, const CountedLoop& counted, const Loop& region) const;
  /// For accesses in two loops that count alike: the distance that they would have if the loops were one.
  Distance distanceIfFused(const ir::Value* a, const CountedLoop& first, const ir::Value* b,
                           const CountedLoop& second) const;
  /// Whether the two never touch the same bytes in one run of the loop.
  bool areApart(const ir::Value* a, const ir::Value* b, const Loop& region) const;

  /// Whether the two touch the same bytes in no two different iterations. This also knows subscripts that stay near
  /// the counter, as in a blocked nest, or on one side of it, as in `a[i][j]` and `a[j][i]` with j >= i.
  bool meetOnlyWithinIteration(const ir::Value* a, const ir::Value* b, const CountedLoop& counted) const;

  /// Whether every dependence between the accesses survives running the inner loop's iterations outermost.
  bool allowsInterchange(std::span<ir::Value* const> accesses, const CountedLoop& outer,
                         const CountedLoop& inner) const;

 private:
  /// An access, the counter that is asked about, and the loop whose values may differ between the two accesses.
  struct Side {
    const ir::Value* access;
    const ir::Value* counter;
    const Loop& region;
  };
  /// A flat subscript as row * length + column. The length is `lengthValue`, or else the constant.
  struct Rows {
    Linear row;
    Linear column;
    const ir::Value* lengthValue;
    int64_t length;
  };

  Distance bySubscripts(const Side& a, const Side& b, int64_t step) const;
  Distance bySubscript(const Side& a, const Linear& first, const Side& b, const Linear& second, int64_t step) const;
  bool subscriptsDiffer(const Side& a, const Side& b, unsigned position) const;
  bool staysInOwnBand(const ir::Value* a, const ir::Value* b, unsigned position, const CountedLoop& counted) const;
  std::optional<Rows> asRows(const Side& side, const Linear& subscript) const;

  AliasAnalysis& alias_;
  const Ranges& ranges_;
};

}  // namespace midend
