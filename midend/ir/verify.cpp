#include "midend/ir/verify.h"

#include <fmt/core.h>

#include <algorithm>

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

bool conversionIsSound(Op op, Type from, Type to) {
  if (from.lanes != to.lanes) return false;
  switch (op) {
    case Op::Trunc: return from.isInteger() && to.isInteger() && from.bits() > to.bits();
    case Op::ZExt:
    case Op::SExt: return from.isInteger() && to.isInteger() && from.bits() < to.bits();
    case Op::FpTrunc: return from.scalar() == f64 && to.scalar() == f32;
    case Op::FpExt: return from.scalar() == f32 && to.scalar() == f64;
    case Op::SiToFp:
    case Op::UiToFp: return isWordInteger(from) && to.isFloat();
    case Op::FpToSi:
    case Op::FpToUi: return from.isFloat() && isWordInteger(to);
    case Op::PtrToInt: return from == ptr && to == i64;
    case Op::IntToPtr: return from == i64 && to == ptr;
    default: return from.bits() == to.bits() && from.isFloat() != to.isFloat() && from != ptr && to != ptr;
  }
}

bool addressIsSound(const Value& address) {
  for (unsigned i = 0; i < address.indexCount(); ++i) {
    if (address.index(i)->type != i32 && address.index(i)->type != i64) return false;
  }
  return address.operand(0)->type == ptr;
}

bool callIsSound(const Value& call) {
  const std::vector<Parameter>& parameters = call.signature->parameters;
  if (call.operand(0)->type != ptr || parameters.size() != call.argumentCount()) return false;
  for (unsigned i = 0; i < parameters.size(); ++i) {
    if (call.argument(i)->type != parameters[i].type) return false;
    if (i > 0 && parameters[i].passing == Passing::ResultAddress) return false;
  }
  return call.type == (call.signature->results.empty() ? voidType : call.signature->results[0]);
}

bool resultIsSound(const Value& result) {
  const Value* producer = result.operand(0);
  const Value* above = result.previous;
  while (above && above->is(Op::Result) && above->number != result.number) above = above->previous;
  if (above != producer || result.number < 1) return false;
  if (producer->is(Op::LoadInterleaved)) return result.number < producer->number && result.type == producer->type;
  if (!producer->is(Op::Call)) return false;
  const std::vector<Type>& types = producer->signature->results;
  return result.number < std::ssize(types) && types[result.number] == result.type;
}

bool switchIsSound(const Value& instruction) {
  Type type = instruction.operand(0)->type;
  if (type != i32 && type != i64) return false;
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

bool vectorOperationIsSound(const Value& instruction, Type first) {
  Type type = instruction.type;
  int64_t number = instruction.number;
  switch (instruction.op) {
    case Op::Splat: return type.isVector() && takes(instruction, {type.scalar()});
    case Op::Iota: return type.isVector() && type.isInteger() && takes(instruction, {});
    case Op::Extract: return first.isVector() && type == first.scalar() && number >= 0 && number < first.lanes;
    case Op::Insert:
      return type.isVector() && takes(instruction, {type, type.scalar()}) && number >= 0 && number < type.lanes;
    case Op::Reverse: return type.isVector() && takes(instruction, {type});
    case Op::Reduce:
      return first.isVector() && first.isInteger() && takes(instruction, {first}) && type == first.scalar() &&
             isAssociative(instruction.reduction);
    case Op::LoadInterleaved: return type.isVector() && first == ptr && number >= 2 && number <= 4;
    default:
      return first == ptr && instruction.operandCount() >= 3 && instruction.operandCount() <= 5 &&
             instruction.operand(1)->type.isVector() && operandsFromHave(instruction, 1, instruction.operand(1)->type);
  }
}

bool typesAreSound(const Value& instruction) {
  Op op = instruction.op;
  Type type = instruction.type;
  unsigned count = instruction.operandCount();
  Type first = count > 0 ? instruction.operand(0)->type : voidType;
  const Signature& signature = instruction.block->function.signature();
  if (isBinary(op)) {
    return takes(instruction, {type, type}) && (isIntegerBinary(op) ? type.isInteger() : type.isFloat());
  }
  if (isUnary(op)) return takes(instruction, {type}) && (op == Op::Abs ? type.isInteger() : type.isFloat());
  if (isConversion(op)) return count == 1 && conversionIsSound(op, first, type);
  switch (op) {
    case Op::ICmp: return takes(instruction, {first, first}) && !first.isFloat() && type == comparisonType(first);
    case Op::FCmp:
      return takes(instruction, {first, first}) && first.isFloat() && type == comparisonType(first) &&
             !isUnsigned(instruction.predicate);
    case Op::Select: return takes(instruction, {comparisonType(type), type, type});
    case Op::Phi: return operandsFromHave(instruction, 0, type);
    case Op::Address: return addressIsSound(instruction);
    case Op::Load: return takes(instruction, {ptr}) && type != i1;
    case Op::Store: return count == 2 && first == ptr && instruction.operand(1)->type != i1;
    case Op::Fill: return takes(instruction, {ptr, i32, i64});
    case Op::Copy: return takes(instruction, {ptr, ptr, i64});
    case Op::Call: return callIsSound(instruction);
    case Op::Result: return resultIsSound(instruction);
    case Op::VaStart: return takes(instruction, {ptr}) && signature.isVariadic;
    case Op::Jump:
    case Op::Unreachable: return count == 0;
    case Op::Branch: return takes(instruction, {i1});
    case Op::Switch: return switchIsSound(instruction);
    case Op::Return:
      return std::ranges::equal(instruction.operandUses(), signature.results, {},
                                [](const Use& use) { return use.value->type; });
    default: return vectorOperationIsSound(instruction, first);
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
    return value->number < std::ssize(function.parameters()) && function.parameters()[value->number] == value;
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
