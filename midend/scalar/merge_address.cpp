#include "midend/scalar/merge_address.h"

#include "midend/analysis/linear.h"
#include "midend/context.h"
#include "midend/ir/builder.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxIndices = 6;

/// Whether the address stays within `bytes` of its base.
bool staysWithin(const Value* address, int64_t bytes) {
  if (address->offset() < 0 || address->offset() >= bytes) return false;
  if (address->indexCount() == 0) return true;
  auto [stride, extent] = address->dimension(0);
  return extent != 0 && stride > 0 && extent <= (bytes - address->offset()) / stride;
}

Value* merge(const Value* inner, Value* outer) {
  std::vector<Value*> indices;
  std::vector<Dimension> dimensions;
  for (const Value* address : {inner, static_cast<const Value*>(outer)}) {
    for (unsigned i = 0; i < address->indexCount(); ++i) {
      indices.push_back(address->index(i));
      dimensions.push_back(address->dimension(i));
      if (address == inner && !staysWithin(outer, inner->dimension(inner->indexCount() - 1).stride)) {
        dimensions.back().extent = 0;
      }
    }
  }
  return Builder(outer).address(inner->operand(0), indices, dimensions, wrappingAdd(inner->offset(), outer->offset()));
}

}  // namespace

bool mergeAddresses(Function& function, Context& context) {
  bool changed = false;
  for (const Block* block : function.blocks()) {
    for (Value* outer : block->instructions()) {
      if (!outer->is(Op::Address)) continue;
      Value* inner = outer->operand(0);
      if (!inner->is(Op::Address) || inner->indexCount() + outer->indexCount() > maxIndices) continue;
      outer->replaceWith(merge(inner, outer));
      if (!inner->isUsed()) inner->erase();
      context.count("merge-address.merged");
      changed = true;
    }
  }
  return changed;
}

}  // namespace midend
