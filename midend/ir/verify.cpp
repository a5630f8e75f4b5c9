#include "midend/ir/verify.h"

#include <fmt/core.h>

#include <algorithm>

#include "midend/ir/assembly.h"
#include "midend/ir/evaluate.h"
#include "midend/ir/function.h"
#include "support/errors.h"
#include "support/graph/dominators.h"

namespace ir {
namespace {

bool takes(const Value& instruction, std::initializer_list<Type> types) {
  return std::ranges::equal(instruction.operandUses(), types, {}, [](const Use& use) { return use.value->type; });
}

bool isWordInteger(Type type) {
  return type.scalar() == i32 || type.scalar() == i64;
}

bool obeys(Type type, TypeRule rule, Type result) {
  switch (rule) {
    case TypeRule::None: return type.isVoid();
    case TypeRule::Same: return type == result;
    case TypeRule::Integer: return type.isInteger();
    case TypeRule::Float: return type.isFloat();
    case TypeRule::Word: return type == i32 || type == i64;
    case TypeRule::Vector: return type.isVector();
    case TypeRule::Pointer: return type == ptr;
    case TypeRule::I1: return type == i1;
    case TypeRule::I32: return type == i32;
    case TypeRule::I64: return type == i64;
    default: return true;
  }
}

/// Whether the result and the operands are what the table of operations asks for.
bool obeysTable(const Value& instruction) {
  const OpInfo& info = infoOf(instruction.op);
  if (!obeys(instruction.type, info.result, instruction.type)) return false;
  unsigned count = 0;
  for (TypeRule rule : info.operands) {
    if (rule == TypeRule::List) return true;
    if (rule == TypeRule::None) break;
    if (count == instruction.operandCount() || !obeys(instruction.operand(count++)->type, rule, instruction.type)) {
      return false;
    }
  }
  return count == instruction.operandCount();
}

bool conversionIsSound(Op op, Type from, Type to) {
  if (from.lanes != to.lanes) return false;
  switch (op) {
    case Op::Trunc:
    case Op::FpTrunc: return from.bits() > to.bits();
    case Op::ZExt:
    case Op::SExt:
    case Op::FpExt: return from.bits() < to.bits();
    case Op::SiToFp:
    case Op::UiToFp: return isWordInteger(from);
    case Op::FpToSi:
    case Op::FpToUi: return isWordInteger(to);
    case Op::Bitcast: return from.bits() == to.bits() && from.isFloat() != to.isFloat() && from != ptr && to != ptr;
    default: return true;
  }
}

bool accessIsSound(const Value& instruction) {
  Ordering ordering = instruction.access.ordering;
  if (instruction.is(Op::Fence)) return instruction.access.isAtomic();
  if (instruction.is(Op::Fill) || instruction.is(Op::Copy)) return !instruction.access.isAtomic();
  Type type = instruction.is(Op::Store) ? instruction.operand(1)->type : instruction.type;
  if (type == i1) return false;
  if (!instruction.access.isAtomic()) return instruction.is(Op::Load) || instruction.is(Op::Store);
  if (instruction.is(Op::Load) && (ordering == Ordering::Release || ordering == Ordering::AcquireRelease)) return false;
  if (instruction.is(Op::Store) && (ordering == Ordering::Acquire || ordering == Ordering::AcquireRelease)) {
    return false;
  }
  return type.isScalarInteger();
}

bool assemblyIsSound(const Value& instruction) {
  using Kind = AssemblyOperand::Kind;
  unsigned count = 0;
  for (const AssemblyOperand& described : instruction.assembly->operands) {
    if (described.isResult()) {
      if (described.type == i1) return false;
      continue;
    }
    if (count == instruction.operandCount()) return false;
    const Value* operand = instruction.operand(count++);
    if (operand->type == i1 || (described.kind == Kind::Memory && operand->type != ptr)) return false;
    if (described.kind == Kind::Immediate && !operand->isConstant() && !operand->is(Op::Symbol)) return false;
  }
  return count == instruction.operandCount();
}

bool addressIsSound(const Value& address) {
  for (unsigned i = 0; i < address.indexCount(); ++i) {
    if (address.index(i)->type != i32 && address.index(i)->type != i64) return false;
  }
  return true;
}

bool callIsSound(const Value& call) {
  const std::vector<Parameter>& parameters = call.signature->parameters;
  if (parameters.size() != call.argumentCount()) return false;
  for (unsigned i = 0; i < parameters.size(); ++i) {
    if (call.argument(i)->type != parameters[i].type) return false;
    if (i > 0 && parameters[i].passing == Passing::ResultAddress) return false;
  }
  return call.type == (call.signature->results.empty() ? voidType : call.signature->results[0]);
}

bool resultIsSound(const Value& result) {
  const Value* producer = result.operand(0);
  const Value* above = result.previous;
  unsigned index = result.resultIndex();
  while (above && above->is(Op::Result) && above->resultIndex() != index) above = above->previous;
  if (above != producer || index < 1) return false;
  std::vector<Type> types = producer->resultTypes();
  return index < types.size() && types[index] == result.type;
}

bool unpacksTo(Type narrow, Type wide) {
  bool kindsSuit = narrow.isInteger() ? wide.isInteger() || wide.scalar() == f64 : narrow.isFloat() && wide.isFloat();
  return kindsSuit && wide.bits() == 2 * narrow.bits() && narrow.lanes == 2 * wide.lanes;
}

bool shuffleIsSound(const Value& shuffle) {
  if (shuffle.type.bits() < 32 || shuffle.type.lanes > 8) return false;
  for (unsigned lane = 0; lane < shuffle.type.lanes; ++lane) {
    if (shuffle.sourceOfLane(lane) >= shuffle.type.lanes) return false;
  }
  return true;
}

bool switchIsSound(const Value& instruction) {
  Type type = instruction.operand(0)->type;
  std::vector<int64_t> cases;
  for (unsigned i = 0; i < instruction.caseCount(); ++i) cases.push_back(instruction.caseValue(i));
  std::ranges::sort(cases);
  return std::ranges::adjacent_find(cases) == cases.end() &&
         std::ranges::all_of(cases, [&](int64_t value) { return value == wrapTo(type, value); });
}

bool operandsFromHave(const Value& instruction, unsigned first, Type type) {
  return std::ranges::all_of(instruction.operandUses().subspan(first),
                             [&](const Use& use) { return use.value->type == type; });
}

/// The table's rules, and then those that it cannot express.
bool typesAreSound(const Value& instruction) {
  if (!obeysTable(instruction)) return false;
  Type type = instruction.type;
  unsigned count = instruction.operandCount();
  Type first = count > 0 ? instruction.operand(0)->type : voidType;
  const Signature& signature = instruction.block->function.signature();
  if (isConversion(instruction.op)) return conversionIsSound(instruction.op, first, type);
  if (hasAccess(instruction.op)) return accessIsSound(instruction);
  switch (instruction.op) {
    case Op::ICmp: return takes(instruction, {first, first}) && !first.isFloat() && type == comparisonType(first);
    case Op::FCmp:
      return takes(instruction, {first, first}) && type == comparisonType(first) && !isUnsigned(instruction.predicate);
    case Op::Select: return first == comparisonType(type);
    case Op::Phi: return operandsFromHave(instruction, 0, type);
    case Op::Address: return addressIsSound(instruction);
    case Op::Call: return callIsSound(instruction);
    case Op::Assembly: return assemblyIsSound(instruction);
    case Op::Result: return resultIsSound(instruction);
    case Op::VaStart: return signature.isVariadic;
    case Op::LifetimeStart:
    case Op::LifetimeEnd: return instruction.operand(0)->is(Op::Slot);
    case Op::Prefetch:
    case Op::PrefetchForWrite: return instruction.locality() <= 3;
    case Op::Splat: return first == type.scalar();
    case Op::Iota: return type.isInteger();
    case Op::Extract: return type == first.scalar() && instruction.lane() < first.lanes;
    case Op::Insert: return takes(instruction, {type, type.scalar()}) && instruction.lane() < type.lanes;
    case Op::Sqrt:
    case Op::Floor:
    case Op::Ceil:
    case Op::RoundToZero: return !type.isWideFloat();
    case Op::Unpack: return unpacksTo(first, type) && instruction.half() < 2;
    case Op::UnpackUnsigned: return unpacksTo(first, type) && type.isInteger() && instruction.half() < 2;
    case Op::Pack: return unpacksTo(type, first) && instruction.operand(1)->type == first;
    case Op::Shuffle: return shuffleIsSound(instruction);
    case Op::AnyLane: return first.isInteger();
    case Op::Reduce: return type == first.scalar() && isAssociative(instruction.reduction);
    case Op::LoadInterleaved: return instruction.fieldCount() >= 2 && instruction.fieldCount() <= 4;
    case Op::StoreInterleaved:
      return count >= 3 && count <= 5 && operandsFromHave(instruction, 1, instruction.operand(1)->type);
    case Op::Switch: return switchIsSound(instruction);
    case Op::Return:
      return std::ranges::equal(instruction.operandUses(), signature.results, {},
                                [](const Use& use) { return use.value->type; });
    default: return true;
  }
}

bool phiMatchesPredecessors(const Value& phi) {
  std::vector<Block*> sources;
  for (unsigned i = 0; i < phi.operandCount(); ++i) sources.push_back(phi.incomingBlock(i));
  std::ranges::sort(sources, {}, &Block::id);
  return !sources.empty() && std::ranges::equal(sources, phi.block->predecessors());
}

bool isAvailable(const Use& use, const support::DominatorTree& dominators) {
  const Value* value = use.value;
  const Function& function = use.user->block->function;
  if (value->is(Op::Param)) {
    return value->position() < function.parameters().size() && function.parameters()[value->position()] == value;
  }
  if (!value->isInstruction()) return true;
  if (&value->block->function != &function || value->type.isVoid()) return false;
  if (value->block == use.user->block && !use.user->is(Op::Phi)) return value->comesBefore(use.user);
  return dominators.dominates(value->block->id, use.block()->id);
}

std::optional<std::string> flawIn(const Value& instruction, const support::DominatorTree& dominators) {
  if (isTerminator(instruction.op) != (instruction.next == nullptr)) return "a block ends with its only terminator";
  if (instruction.is(Op::Phi)) {
    if (instruction.previous && !instruction.previous->is(Op::Phi)) return "phis come first in their block";
    if (!phiMatchesPredecessors(instruction)) return "a phi needs exactly one entry for each predecessor";
  }
  for (const Use& use : instruction.operandUses()) {
    if (!isAvailable(use, dominators)) {
      return fmt::format("operand {} is not defined on every path here", use.index() + 1);
    }
  }
  if (!typesAreSound(instruction)) {
    return fmt::format("these operands and types do not suit '{}'", nameOf(instruction.op));
  }
  return std::nullopt;
}

}  // namespace

std::optional<Flaw> findFlaw(const Function& function) {
  if (!function.hasBody()) return std::nullopt;
  if (!function.entry()->predecessors().empty()) return Flaw{nullptr, "nothing may jump to the entry block"};
  support::DominatorTree dominators(function.graph());
  for (const Block* block : function.blocks()) {
    if (!block->first()) return Flaw{nullptr, "a block is empty"};
    for (const Value* instruction : block->instructions()) {
      if (std::optional<std::string> message = flawIn(*instruction, dominators)) return Flaw{instruction, *message};
    }
  }
  return std::nullopt;
}

void verify(const Function& function) {
  std::optional<Flaw> flaw = findFlaw(function);
  if (!flaw) return;
  const Value* at = flaw->instruction;
  std::string where = at ? fmt::format(" ('{}' in b{})", nameOf(at->op), at->block->id) : "";
  support::internalError(fmt::format("invalid IR: {}{}", flaw->message, where));
}

}  // namespace ir
