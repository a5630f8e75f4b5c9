#pragma once

#include <bit>
#include <compare>
#include <cstdint>

namespace backend {

/// The two register files. Floating-point scalars live in the vector bank.
enum class Bank : uint8_t { General, Vector };
constexpr unsigned bankCount = 2;

/// A physical or virtual register, or none. A physical register is always the whole register: `eax` is `rax`
/// in an operand that is four bytes wide.
class Reg {
 public:
  static constexpr unsigned perBank = 32;
  static constexpr unsigned physicalCount = perBank * bankCount;

  constexpr Reg() = default;
  static constexpr Reg physical(unsigned id) { return Reg(id); }
  static constexpr Reg general(unsigned number) { return Reg(number); }
  static constexpr Reg vector(unsigned number) { return Reg(perBank + number); }
  static constexpr Reg virtualAt(uint32_t index) { return Reg(firstVirtual + index); }

  constexpr explicit operator bool() const { return id_ != none; }
  constexpr bool isPhysical() const { return id_ < none; }
  constexpr bool isVirtual() const { return id_ > none; }

  /// For side tables. Physical ids are below `physicalCount`, and virtual ones follow.
  constexpr uint32_t id() const { return id_; }
  /// For side tables of virtual registers: the 7 of `%7`.
  constexpr uint32_t index() const { return id_ - firstVirtual; }

  // Of a physical register.
  constexpr unsigned number() const { return id_ % perBank; }
  constexpr Bank bank() const { return id_ < perBank ? Bank::General : Bank::Vector; }
  constexpr Reg plus(int distance) const { return Reg(id_ + distance); }

  constexpr auto operator<=>(const Reg&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm.

 private:
  static constexpr uint32_t none = physicalCount;
  static constexpr uint32_t firstVirtual = none + 1;

  constexpr explicit Reg(uint32_t id) : id_(id) {}

  uint32_t id_ = none;
};

/// What a virtual register holds, and so what a spill must save. An operand may read fewer bytes.
struct RegClass {
  Bank bank = Bank::General;
  uint8_t bytes = 8;
  uint8_t count = 1;  ///< Above 1, a tuple of consecutive registers.

  unsigned totalBytes() const { return unsigned{bytes} * count; }
  bool operator==(const RegClass&) const = default;
};

/// A set of register units, the pieces on which overlap is decided. Each physical register has the unit with its
/// own id. A vector register has a second one for the bits above 64, which calls do not preserve. The flags are one.
class UnitSet {
 public:
  static constexpr unsigned upperOffset = Reg::perBank;
  static constexpr unsigned flagsUnit = Reg::physicalCount + upperOffset;
  static constexpr unsigned lowerBytes = 8;

  constexpr UnitSet() = default;
  static constexpr UnitSet single(unsigned unit) { return UnitSet(Bits{1} << unit); }
  static constexpr UnitSet flags() { return single(flagsUnit); }

  /// The units under the low `bytes` of `count` consecutive registers.
  static constexpr UnitSet of(Reg reg, unsigned bytes, unsigned count = 1) {
    Bits lower = ((Bits{1} << count) - 1) << reg.id();
    bool reachesUpper = reg.bank() == Bank::Vector && bytes > lowerBytes;
    return UnitSet(reachesUpper ? lower | lower << upperOffset : lower);
  }
  static constexpr UnitSet whole(Reg reg, unsigned count = 1) { return of(reg, lowerBytes + 1, count); }

  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool overlaps(UnitSet other) const { return (bits_ & other.bits_) != 0; }
  constexpr bool includes(UnitSet other) const { return (other.bits_ & ~bits_) == 0; }
  constexpr bool has(Reg reg) const { return overlaps(whole(reg)); }
  constexpr bool hasFlags() const { return overlaps(flags()); }

  constexpr UnitSet operator|(UnitSet other) const { return UnitSet(bits_ | other.bits_); }
  constexpr UnitSet operator&(UnitSet other) const { return UnitSet(bits_ & other.bits_); }
  constexpr UnitSet operator-(UnitSet other) const { return UnitSet(bits_ & ~other.bits_); }
  constexpr UnitSet& operator|=(UnitSet other) { return *this = *this | other; }
  constexpr UnitSet& operator&=(UnitSet other) { return *this = *this & other; }
  constexpr UnitSet& operator-=(UnitSet other) { return *this = *this - other; }
  constexpr bool operator==(const UnitSet&) const = default;

  // A set is its own iterator: `for (unsigned unit : set)` visits the units in increasing order.
  constexpr UnitSet begin() const { return *this; }
  static constexpr UnitSet end() { return {}; }
  constexpr void operator++() { bits_ &= bits_ - 1; }
  constexpr unsigned operator*() const {
    auto low = static_cast<uint64_t>(bits_);
    return low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(static_cast<uint64_t>(bits_ >> 64));
  }

 private:
  using Bits = __uint128_t;

  constexpr explicit UnitSet(Bits bits) : bits_(bits) {}

  Bits bits_ = 0;
};

}  // namespace backend
