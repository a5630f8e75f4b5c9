// What happens on the way out of a block: cleanup functions run, variable-length arrays are freed, and the lifetimes of
// slots end, so that others can have their room.

#include <algorithm>
#include <utility>

#include "frontend/irgen/function_generator.h"

namespace frontend {
namespace {

/// A jump ends the lifetimes of at most so many slots, which keeps the code linear in the source. The others only look
/// alive for longer.
constexpr size_t mostEndsPerJump = 16;

bool isDeclaration(const Stmt* stmt) {
  return stmt != nullptr && stmt->kind == StmtKind::Declaration;
}

bool declaresSomething(const Stmt& stmt) {
  return stmt.kind == StmtKind::Block ? std::ranges::any_of(stmt.items, isDeclaration) : isDeclaration(stmt.first);
}

}  // namespace

void FunctionGenerator::inScope(const Stmt& stmt, const std::function<void()>& emitBody) {
  bool isDescribed = owner_.describer && declaresSomething(stmt);
  if (isDescribed) owner_.describer->enterBlock();
  const Stmt* outer = std::exchange(scope_, &stmt);
  ScopeMark mark = scopeMark();
  emitBody();
  if (cleanups_.size() > mark.cleanups) locate(stmt.end);
  runCleanups(mark.cleanups, true);
  cleanups_.resize(mark.cleanups);
  for (; lifetimes_.size() > mark.lifetimes; lifetimes_.pop_back()) builder_.lifetimeEnd(lifetimes_.back().slotToEnd);
  scope_ = outer;
  if (isDescribed) owner_.describer->leaveBlock();
}

/// What is still pending at a label. Scopes nest, so those that hold it come first.
FunctionGenerator::ScopeMark FunctionGenerator::scopeMarkAt(Position position) const {
  auto countHolding = [&](const std::vector<ScopeExit>& exits) -> size_t {
    auto holds = [&](const ScopeExit& exit) { return exit.begin < position && position <= exit.end; };
    return std::ranges::partition_point(exits, holds) - exits.begin();
  };
  return {countHolding(lifetimes_), countHolding(cleanups_)};
}

void FunctionGenerator::leaveScopes(ScopeMark mark) {
  runCleanups(mark.cleanups, true);
  size_t end = std::min(lifetimes_.size(), mark.lifetimes + mostEndsPerJump);
  for (size_t index = end; index-- > mark.lifetimes;) builder_.lifetimeEnd(lifetimes_[index].slotToEnd);
}

void FunctionGenerator::runCleanups(size_t mark, bool restoresStack) {
  support::Location location = builder_.location;
  for (size_t index = cleanups_.size(); index-- > mark;) {
    const ScopeExit& exit = cleanups_[index];
    if (exit.cleanup) discard(*exit.cleanup);
    builder_.location = location;
    if (exit.stackToRestore && restoresStack) builder_.stackRestore(exit.stackToRestore);
  }
}

/// A scalar whose address is never taken needs no room of its own once it is optimised. A compound literal keeps its
/// contents if a goto leads back to it, so there it lives as long as the function.
void FunctionGenerator::beginLifetime(const Symbol& variable, ir::Value* slot) {
  bool needsRoom = !variable.type->isScalar() || variable.isAddressTaken;
  if (!scope_ || !needsRoom || variable.isBypassed || (!variable.name && !labels_.empty())) return;
  builder_.lifetimeStart(slot);
  lifetimes_.push_back({.begin = scope_->position, .end = scope_->end, .slotToEnd = slot});
}

}  // namespace frontend
