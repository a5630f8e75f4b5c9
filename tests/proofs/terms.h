#pragma once

#include <z3++.h>

#include <optional>
#include <stdexcept>
#include <vector>

namespace proofs {

/// The function does something that the validator has no meaning for, so nothing is proved of it.
struct Unsupported : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// What a pointer was derived from, which limits what may be reached through it.
struct Origin {
  z3::expr object;
  z3::expr keepsExtents;
  bool mayBeSlot = false;
};

/// A value of the IR as formulas over the inputs. Each lane is a bit-vector, also of a float or an i1.
struct Term {
  std::vector<z3::expr> lanes;
  std::optional<Origin> origin{};

  const z3::expr& scalar() const { return lanes.front(); }
};

/// Like z3::ite, but keeps constants constant, so that loops with a known count can be run to their end.
inline z3::expr choose(const z3::expr& condition, const z3::expr& ifTrue, const z3::expr& ifFalse) {
  if (condition.is_true() || z3::eq(ifTrue, ifFalse)) return ifTrue;
  return condition.is_false() ? ifFalse : z3::ite(condition, ifTrue, ifFalse);
}

inline Term choose(const z3::expr& condition, const Term& ifTrue, const Term& ifFalse) {
  Term chosen;
  for (size_t i = 0; i < ifTrue.lanes.size(); ++i) {
    chosen.lanes.push_back(choose(condition, ifTrue.lanes[i], ifFalse.lanes[i]));
  }
  if (ifTrue.origin && ifFalse.origin) {
    const Origin& a = *ifTrue.origin;
    const Origin& b = *ifFalse.origin;
    chosen.origin = {choose(condition, a.object, b.object), choose(condition, a.keepsExtents, b.keepsExtents),
                     a.mayBeSlot || b.mayBeSlot};
  }
  return chosen;
}

inline z3::expr both(const z3::expr& a, const z3::expr& b) {
  return choose(b, a, a.ctx().bool_val(false));
}

inline unsigned widthOf(const z3::expr& bits) {
  return bits.get_sort().bv_size();
}

inline z3::expr resized(const z3::expr& bits, unsigned width, bool isSigned) {
  if (width <= widthOf(bits)) return bits.extract(width - 1, 0);
  return isSigned ? z3::sext(bits, width - widthOf(bits)) : z3::zext(bits, width - widthOf(bits));
}

/// Something about which all that is known is that equal names and arguments give equal bits.
inline z3::expr unknown(const std::string& name, const std::vector<z3::expr>& arguments, unsigned width) {
  z3::context& context = arguments.front().ctx();
  z3::sort_vector sorts(context);
  for (const z3::expr& argument : arguments) sorts.push_back(argument.get_sort());
  return context.function(name.c_str(), sorts, context.bv_sort(width))(arguments.size(), arguments.data());
}

}  // namespace proofs
