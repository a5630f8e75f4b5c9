#pragma once

#include "backend/debug/dwarf.h"

namespace ir {
struct DebugInfo;
}

namespace backend {

/// Writes an entry for each type but `void`.
void describeTypes(dwarf::Unit& unit, const ir::DebugInfo& info);

/// Makes the entry refer to one of those.
dwarf::Entry& addType(dwarf::Entry& entry, uint32_t type);

}  // namespace backend
