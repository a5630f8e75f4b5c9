// Rules for calls of the C library's strlen and memcmp.
#include <bit>

#include "midend/analysis/constant_memory.h"
#include "midend/analysis/objects.h"
#include "midend/analysis/purity.h"
#include "midend/ir/module.h"
#include "midend/scalar/simplify/rules.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

constexpr int64_t maxStringBytes = 4096;

/// The front end gives a declaration such effects only if it takes it for the library's.
bool calls(const Value* call, std::string_view name, std::initializer_list<Type> parameters) {
  const Function* callee = call->calledFunction();
  return callee && callee->name == name && !callee->isDefined() && !callee->aliasOf && !hasSideEffects(call) &&
         !callee->module.options.avoidsLibraryCalls && call->type.isScalarInteger() &&
         std::ranges::equal(call->signature->parameters, parameters, {}, &Parameter::type);
}

Value* lengthOfConstant(const Value* call, Builder& builder) {
  auto [base, start] = stripOffsets(call->argument(0));
  const Variable* variable = variableOf(base);
  for (int64_t length = 0; variable && variable->isConstant && length < maxStringBytes; ++length) {
    std::optional<int64_t> byte = readInitialBits(*variable, wrappingAdd(start, length), i8);
    if (!byte) break;
    if (*byte == 0) return builder.constant(call->type, length);
  }
  return nullptr;
}

bool isOnlyTestedForZero(const Value* call) {
  for (const Use* use : call->uses()) {
    const Value* user = use->user;
    if (!user->is(Op::ICmp) || !isEquality(user->predicate) || !user->operand(1)->isConstant(0)) return false;
  }
  return true;
}

/// Up to 16 bytes are compared as one word, or as two that may overlap.
Value* compareInWords(const Value* call, Builder& builder) {
  const Value* size = call->argument(2);
  if (!size->isConstant() || size->bits() < 1 || size->bits() > 16 || !isOnlyTestedForZero(call)) return nullptr;
  Type word = integerType(8 * std::bit_floor(std::min<unsigned>(size->bits(), 8)));
  auto differsAt = [&](int64_t offset) {
    Value* left = builder.load(word, builder.offset(call->argument(0), offset));
    return builder.binary(Op::Xor, left, builder.load(word, builder.offset(call->argument(1), offset)));
  };
  Value* difference = differsAt(0);
  if (int64_t rest = size->bits() - word.bytes()) difference = builder.binary(Op::Or, difference, differsAt(rest));
  return builder.resize(builder.compare(Predicate::Ne, difference, builder.constant(word, 0)), call->type, false);
}

}  // namespace

Value* simplifyLibraryCall(Value* instruction, Builder& builder) {
  if (calls(instruction, "strlen", {ptr})) return lengthOfConstant(instruction, builder);
  return calls(instruction, "memcmp", {ptr, ptr, i64}) ? compareInWords(instruction, builder) : nullptr;
}

}  // namespace midend
