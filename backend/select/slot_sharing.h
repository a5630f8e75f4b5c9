#pragma once

#include <cstdint>
#include <vector>

namespace ir {
class Function;
}

namespace backend {

/// Puts slots whose lifetimes never overlap into groups, each of which needs one place on the stack.
///
///     lifetime-start %a; ...; lifetime-end %a; lifetime-start %b; ...    =>    %a and %b are one group
///
/// A slot is live wherever some path leads from one of its starts without passing one of its ends.
/// Returns, for each of Function::slots(), the position of its group's largest slot.
/// Cost: the blocks that each slot is live in, within a budget; the slots beyond that share nothing.
std::vector<uint32_t> groupSlots(const ir::Function& function);

}  // namespace backend
