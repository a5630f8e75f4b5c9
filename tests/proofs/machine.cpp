#include "tests/proofs/machine.h"

#include <algorithm>

#include "tests/proofs/operations.h"

namespace proofs {
namespace {

using namespace ir;
using z3::expr;

void refuseEscape(const Term& term) {
  if (term.origin && term.origin->mayBeSlot) throw Unsupported("the address of a local escapes");
}

/// A volatile access is an event that others see. Around an atomic one, they may also read and write all they can
/// reach.
Effects effectsOfAccess(const Value& access) {
  Effects effects = Effects::none();
  effects.isObservable = true;
  if (access.access.isAtomic()) effects.reads = effects.writes = MemorySet::everything();
  return effects;
}

}  // namespace

Machine::Machine(z3::context& context, Objects& objects, const expr& probe)
    : context(context),
      objects(objects),
      isDefined(context.bool_val(true)),
      isSpecified(isDefined),
      isModelled(isDefined),
      lastWorld(context.bv_val(0, 64)),
      memory_(objects),
      probe_(probe) {}

void Machine::require(expr& property, const Progress& progress, const expr& condition) {
  if (!condition.is_true()) property = property && z3::implies(progress.runs, condition);
}

void Machine::end(const Progress& progress) {
  lastWorld = choose(progress.runs, progress.world, lastWorld);
}

expr Machine::byteAtProbe() const {
  return memory_.read(objects.pointerFrom(probe_))(context.bv_val(0, 64));
}

std::vector<Term> Machine::run(const Value& instruction, const std::vector<Term>& operands, Progress& progress) {
  if (hasAccess(instruction.op) && !instruction.access.isPlain()) {
    return event(instruction, effectsOfAccess(instruction), operands, progress);
  }
  switch (instruction.op) {
    case Op::Load: return load(instruction.type, 1, operands[0], progress);
    case Op::LoadInterleaved: return load(instruction.type, instruction.fieldCount(), operands[0], progress);
    case Op::Store:
    case Op::StoreInterleaved: store(std::span(operands).subspan(1), operands[0], progress); return {};
    case Op::Fill: {
      expr cell = z3::zext(operands[1].scalar().extract(7, 0), 1);
      write(
          operands[0], operands[2].scalar(), [=](const expr&) { return cell; }, progress);
      return {};
    }
    case Op::Copy: {
      const expr& size = operands[2].scalar();
      expr gap = operands[0].scalar() - operands[1].scalar();
      require(isDefined, progress, gap == 0 || (z3::uge(gap, size) && z3::uge(-gap, size)));
      write(operands[0], size, read(operands[1], size, progress), progress);
      return {};
    }
    case Op::LifetimeStart:
    case Op::LifetimeEnd:
      write(operands[0], context.bv_val(instruction.operand(0)->slotBytes(), 64), unspecifiedCell, progress);
      return {};
    case Op::Prefetch:
    case Op::PrefetchForWrite: return {};
    case Op::Trap: return event(instruction, {.neverReturns = true}, operands, progress);
    case Op::Call: {
      const Function* callee = instruction.calledFunction();
      std::vector<Term> results = event(instruction, callee ? callee->effects : Effects(), operands, progress);
      if (callee && !results.empty()) require(isDefined, progress, isInRange(results[0].scalar(), callee->resultRange));
      return results;
    }
    case Op::Address: return {address(instruction, operands)};
    default: return {compute(instruction, operands, progress)};
  }
}

Term Machine::compute(const Value& instruction, const std::vector<Term>& operands, const Progress& progress) {
  if (instruction.is(Op::Select) && instruction.type == ptr) {
    return choose((operands[0].scalar() != 0).simplify(), operands[1], operands[2]);
  }
  if (instruction.is(Op::PtrToInt)) refuseEscape(operands[0]);
  Outcome outcome = apply(context, instruction, operands);
  require(isDefined, progress, outcome.isDefined);
  require(isSpecified, progress, outcome.isSpecified);
  return termOf(instruction.type, outcome.term.lanes, progress);
}

Term Machine::address(const Value& instruction, const std::vector<Term>& operands) const {
  Term pointer = operands[0];
  expr sum = pointer.scalar() + context.bv_val(instruction.offset(), 64);
  for (unsigned i = 0; i < instruction.indexCount(); ++i) {
    auto [stride, extent] = instruction.dimension(i);
    expr index = resized(operands[i + 1].scalar(), 64, true);
    sum = sum + index * context.bv_val(stride, 64);
    expr& keepsExtents = pointer.origin->keepsExtents;
    if (extent != 0) keepsExtents = keepsExtents && z3::ult(index, context.bv_val(extent, 64));
  }
  pointer.lanes = {sum.simplify()};
  return pointer;
}

Term Machine::termOf(Type type, std::vector<expr> lanes, const Progress& progress) {
  if (type != ptr) return {std::move(lanes)};
  Term pointer = objects.pointerFrom(lanes[0]);
  require(isModelled, progress, objects.isShared(pointer.origin->object));
  return pointer;
}

Memory::Cells Machine::read(const Term& pointer, const expr& size, const Progress& progress) {
  require(isDefined, progress, objects.canAccess(pointer, size, false).simplify());
  return memory_.read(pointer);
}

void Machine::write(const Term& pointer, const expr& size, Memory::Cells cells, const Progress& progress) {
  require(isDefined, progress, objects.canAccess(pointer, size, true).simplify());
  memory_.write(progress.runs, pointer, size, std::move(cells));
}

std::vector<Term> Machine::load(Type type, unsigned fields, const Term& pointer, const Progress& progress) {
  Memory::Cells cells = read(pointer, context.bv_val(type.bytes() * fields, 64), progress);
  std::vector<std::vector<expr>> lanes(fields);
  unsigned offset = 0;
  for (unsigned element = 0; element < type.lanes * fields; ++element) {
    std::optional<expr> bits;
    for (unsigned i = 0; i < type.bits() / 8; ++i) {
      expr cell = cells(context.bv_val(offset++, 64));
      if (pointer.origin->mayBeSlot) require(isSpecified, progress, (cell.extract(8, 8) == 0).simplify());
      bits = bits ? z3::concat(cell.extract(7, 0), *bits) : cell.extract(7, 0);
    }
    lanes[element % fields].push_back(bits->simplify());
  }
  std::vector<Term> results;
  for (std::vector<expr>& field : lanes) results.push_back(termOf(type, std::move(field), progress));
  return results;
}

void Machine::store(std::span<const Term> fields, const Term& pointer, const Progress& progress) {
  refuseEscape(fields[0]);
  std::vector<expr> bytes;
  for (size_t element = 0; element < fields[0].lanes.size() * fields.size(); ++element) {
    const expr& bits = fields[element % fields.size()].lanes[element / fields.size()];
    for (unsigned low = 0; low < widthOf(bits); low += 8) bytes.push_back(z3::zext(bits.extract(low + 7, low), 1));
  }
  auto cells = [=](const expr& offset) {
    if (offset.is_numeral()) return bytes[offset.get_numeral_uint()];
    expr cell = bytes[0];
    for (int i = 1; i < std::ssize(bytes); ++i) cell = choose(offset.extract(7, 0) == i, bytes[i], cell);
    return cell;
  };
  write(pointer, context.bv_val(static_cast<uint64_t>(bytes.size()), 64), cells, progress);
}

Memory::Cells Machine::membership(const MemorySet& set, const std::vector<Term>& operands) {
  std::vector<expr> members;
  for (Variable* variable : set.variables) members.push_back(objects.addressOf(*variable).origin->object);
  for (const Term& operand : operands) {
    if ((set.arguments || set.anything) && operand.origin) members.push_back(operand.origin->object);
  }
  return [this, members, isAnything = set.anything](const expr& object) {
    expr isMember = isAnything ? objects.isShared(object) : context.bool_val(false);
    for (const expr& member : members) isMember = isMember || object == member;
    return isMember;
  };
}

/// All that unseen code does is an unknown function of what it can see.
std::vector<Term> Machine::event(const Value& instruction, const Effects& effects, const std::vector<Term>& operands,
                                 Progress& progress) {
  if (effects.returnsTwice || effects.returnsFreshMemory) throw Unsupported("it calls something like setjmp or malloc");
  std::vector<expr> seen{effects.isObservable ? progress.world : context.bv_val(0, 64)};
  for (const Term& operand : operands) {
    refuseEscape(operand);
    seen.insert(seen.end(), operand.lanes.begin(), operand.lanes.end());
  }
  if (!effects.reads.isEmpty()) {
    expr isRead = membership(effects.reads, operands)(objectOf(probe_));
    seen.push_back(choose(isRead, byteAtProbe().extract(7, 0), context.bv_val(0, 8)));
  }
  expr cause = unknown(std::string(nameOf(instruction.op)), seen, 64);
  if (effects.isObservable) progress.world = cause;
  if (!effects.writes.isEmpty()) memory_.scramble(progress.runs, membership(effects.writes, operands), cause);
  if (effects.mayNotReturn || effects.neverReturns) {
    expr returns = effects.neverReturns ? context.bool_val(false) : unknown("returns", {cause}, 1) == 1;
    end({progress.runs && !returns, progress.world});
    progress.runs = both(progress.runs, returns);
  }
  std::vector<Term> results;
  for (Type type : instruction.is(Op::Call) ? instruction.resultTypes() : std::vector{instruction.type}) {
    if (type.isVoid()) break;
    if (type.isVector() || type.isWideFloat()) throw Unsupported("it has a volatile vector or a long double");
    results.push_back(
        termOf(type, {unknown("result" + std::to_string(results.size()), {cause}, type.bits())}, progress));
  }
  return results;
}

expr isInRange(const expr& bits, Range range) {
  z3::context& context = bits.ctx();
  if (range == Range()) return context.bool_val(true);
  expr wide = resized(bits, 64, true);
  return wide >= context.bv_val(range.min, 64) && wide <= context.bv_val(range.max, 64);
}

}  // namespace proofs
