#include "backend/passes/framed/pair_accesses.h"

#include <cstdlib>

#include "backend/analysis/effects.h"
#include "backend/mir/builder.h"
#include "backend/mir/context.h"
#include "backend/mir/target.h"

namespace backend {
namespace {

constexpr unsigned maxDistance = 24;

bool isCandidate(const Instruction& access) {
  if ((!access.is(op::Load) && !access.is(op::Store)) || access.isVolatile() || access.unwind) return false;
  Address address = access.address();
  return !address.anchor && !address.index && address.update == Address::Update::None;
}

const Operand& dataOf(const Instruction& access) {
  return access[access.is(op::Load) ? 0 : 1];
}

Bank bankOf(const Operand& data) {
  return data.isReg() ? data.reg.bank() : Bank::General;
}

bool areNeighbours(const Instruction& a, const Instruction& b) {
  if (a.opcode() != b.opcode() || a.shape != b.shape || !isCandidate(b) || bankOf(dataOf(a)) != bankOf(dataOf(b))) {
    return false;
  }
  if (a.is(op::Load) && a.result() == b.result()) return false;
  return a.address().base == b.address().base && std::abs(a.address().offset - b.address().offset) == a.shape.bytes;
}

/// Whether `moved`, one of the two, can cross everything between them.
bool canCross(const MachineFunction& function, const Instruction& moved, const Instruction& first,
              const Instruction& second) {
  for (const Instruction* at = first.next(); at != &second; at = at->next()) {
    if (shareWrittenRegister(function, moved, *at) || mustStayOrdered(function, moved, *at, true)) return false;
  }
  return true;
}

bool join(MachineFunction& function, Instruction& first, Instruction& second) {
  bool isAscending = first.address().offset < second.address().offset;
  const Instruction& lower = isAscending ? first : second;
  const Instruction& upper = isAscending ? second : first;
  Address address = lower.address();
  if (address.facts != upper.facts()) address.facts = {};
  Opcode opcode = first.is(op::Load) ? op::LoadPair : op::StorePair;
  if (!function.target.acceptsAddress(opcode, 2 * first.shape.bytes, address)) return false;

  bool joinsAtFirst = canCross(function, second, first, second);
  if (!joinsAtFirst && !canCross(function, first, first, second)) return false;
  Builder builder(function, joinsAtFirst ? first : second);
  if (opcode == op::LoadPair) {
    Instruction& pair = *builder.emit(opcode, first.shape, {dataOf(lower), dataOf(upper), address});
    pair[1].bytes = first.shape.bytes;  // Only a first result can record that its cleared upper half is relied on.
  } else {
    builder.emit(opcode, first.shape, {address, dataOf(lower), dataOf(upper)});
  }
  first.erase();
  second.erase();
  return true;
}

bool pairWithLater(MachineFunction& function, Instruction& first) {
  Reg base = first.address().base;
  Instruction* at = &first;
  for (unsigned distance = 0; distance < maxDistance && !at->isTerminator(); ++distance) {
    if (at->has(Calls) || writtenUnits(function, *at).has(base)) return false;
    at = at->next();
    if (areNeighbours(first, *at) && join(function, first, *at)) return true;
  }
  return false;
}

}  // namespace

bool runPairAccesses(MachineFunction& function, Context& context) {
  if (!function.target.opcodes.has(op::LoadPair)) return false;
  bool changed = false;
  for (const Block* block : function.blocks) {
    for (Instruction* at = block->first(); at != nullptr;) {
      Instruction* previous = at->previous();
      bool isLoad = at->is(op::Load);
      if (!isCandidate(*at) || !pairWithLater(function, *at)) {
        at = at->next();
        continue;
      }
      context.count(isLoad ? "pair-accesses.load" : "pair-accesses.store");
      changed = true;
      at = previous != nullptr ? previous->next() : block->first();
    }
  }
  return changed;
}

}  // namespace backend
