#include "midend/analysis/reduction.h"

#include <algorithm>

namespace midend {
namespace {

using namespace ir;

constexpr size_t maxChainLength = 64;

}  // namespace

std::optional<Op> reductionOf(const Value* phi, const Loop& loop) {
  if (!phi->type.isScalarInteger() || phi->type == i1) return std::nullopt;
  // The chain is everything in the loop that depends on the phi.
  std::vector<const Value*> chain{phi};
  auto isInChain = [&](const Value* value) { return std::ranges::find(chain, value) != chain.end(); };
  for (size_t i = 0; i < chain.size(); ++i) {
    for (const Use* use : chain[i]->uses()) {
      if (loop.contains(use->user->block) && !isInChain(use->user)) chain.push_back(use->user);
    }
    if (chain.size() > maxChainLength) return std::nullopt;
  }
  if (!isInChain(phi->incomingFrom(loop.latch()))) return std::nullopt;

  std::optional<Op> op;
  for (const Value* link : std::span(chain).subspan(1)) {
    if (link->is(Op::Phi) || link->is(Op::Select)) {
      std::span<Use> choices = link->operandUses().subspan(link->is(Op::Select) ? 1 : 0);
      if (link->block == loop.header && link->is(Op::Phi)) return std::nullopt;
      if (!std::ranges::all_of(choices, isInChain, &Use::value)) return std::nullopt;
      continue;
    }
    Op kind = link->is(Op::Sub) && isInChain(link->operand(0)) ? Op::Add : link->op;
    if (!isAssociative(kind) || (op && op != kind) || isInChain(link->operand(0)) == isInChain(link->operand(1))) {
      return std::nullopt;
    }
    op = kind;
  }
  return op;
}

}  // namespace midend
