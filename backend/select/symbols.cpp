// Selects the addresses of symbols. All code is position-independent: it reaches a symbol relative to itself if the
// two are sure to be linked into one executable or library, and otherwise through the global offset table.
#include "backend/mir/module.h"
#include "backend/select/selector.h"

namespace backend {
namespace {

/// A protected variable does not count, because an executable may hold a copy that replaces it.
bool isLinkedWithCode(const ir::Symbol& symbol) {
  if (symbol.isInternal()) return true;
  if (symbol.mayBeNull()) return false;
  if (symbol.visibility == ir::Visibility::Hidden) return true;
  return !symbol.options->isPic && symbol.linkage != ir::Linkage::Common && (symbol.isDefined() || symbol.aliasOf);
}

}  // namespace

Address Selector::symbolAddress(const Value& leaf) {
  if (leaf.symbol->isThreadLocal) return Address::at(threadLocalAddress(leaf));
  SymbolId symbol = function.module.idOf(*leaf.symbol);
  if (isLinkedWithCode(*leaf.symbol)) return Address::at(Anchor::symbol(symbol));
  return Address::at(builder.computeAs(classOf(ir::ptr), op::Load, {Address::at(Anchor::gotEntry(symbol))}));
}

/// A library may be loaded while threads run, so only the C library knows where its variables are.
Reg Selector::threadLocalAddress(const Value& leaf) {
  Operand symbol = Operand::symbol(function.module.idOf(*leaf.symbol));
  if (!leaf.symbol->options->isPic) {
    return builder.compute(isLinkedWithCode(*leaf.symbol) ? op::ThreadLocalExec : op::ThreadInitialExec, 8, {symbol});
  }
  Reg& address = threadLocals_[leaf.id];
  if (!address) {
    Reg result = target.convention.results.general[0];
    builder.emit(op::ThreadDynamic, {}, {symbol})->addFixedDef(result, 8);
    address = builder.compute(op::Copy, 8, {result});
  }
  return address;
}

}  // namespace backend
