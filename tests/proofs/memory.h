#pragma once

#include <functional>
#include <map>

#include "midend/ir/symbol.h"
#include "tests/proofs/terms.h"

namespace proofs {

/// The objects that two versions of a function have in common. The upper half of an address is the number of its
/// object. Null is in object 0; then come slots, the symbols, and all others, which have up to 1 GiB each.
class Objects {
 public:
  explicit Objects(z3::context& context) : context_(context) {}

  /// The address of a symbol, by its name.
  Term addressOf(ir::Symbol& symbol);
  Term createSlot(int64_t bytes);
  /// The object of a `restrict` parameter, which no other pointer reaches.
  Term createRestricted(const std::string& parameter);
  /// A pointer that came from outside or from an integer, and so belongs to whichever object it points into.
  Term pointerFrom(const z3::expr& bits) const;

  z3::expr isSlot(const z3::expr& object) const;
  z3::expr isUnnamed(const z3::expr& object) const;
  /// Whether code that does not name the object can reach it.
  z3::expr isShared(const z3::expr& object) const;
  z3::expr canAccess(const Term& pointer, const z3::expr& bytes, bool isWrite) const;
  /// The constant variable that `object` is sure to be, or null.
  const ir::Variable* constantNumbered(const z3::expr& object) const;

 private:
  struct Object {
    int64_t size = 0;
    const ir::Variable* variable = nullptr;
    bool isUnshared = false;
  };
  unsigned numberOf(const std::string& name);
  Term start(unsigned number, bool isSlot) const;

  z3::context& context_;
  std::map<unsigned, Object> known_;
  std::map<std::string, unsigned> numbers_;
  unsigned slotCount_ = 0;
};

inline z3::expr objectOf(const z3::expr& address) {
  return address.extract(63, 32);
}

/// Memory as the list of all writes, each with the condition under which it ran. A cell is a byte, and above it a bit
/// that is set while the byte is unspecified.
class Memory {
 public:
  using Cells = std::function<z3::expr(const z3::expr& offset)>;

  explicit Memory(const Objects& objects) : objects_(objects) {}

  /// From now on, the `size` cells at `pointer` are those that `cells` gives.
  void write(const z3::expr& runs, const Term& pointer, const z3::expr& size, Cells cells);
  /// Changes each cell for whose object `isChanged` holds, to something that depends only on `cause`.
  void scramble(const z3::expr& runs, const Cells& isChanged, const z3::expr& cause);
  /// The cells at `pointer` as they are now; later writes do not change them.
  Cells read(const Term& pointer) const;

 private:
  using Layer = std::function<z3::expr(const z3::expr& address, const z3::expr& object, const z3::expr& older)>;
  z3::expr firstCell(const z3::expr& address, const z3::expr& object) const;

  const Objects& objects_;
  std::vector<Layer> layers_;
};

z3::expr unspecifiedCell(const z3::expr& address);

}  // namespace proofs
