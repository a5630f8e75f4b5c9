#include "frontend/irgen/library_calls.h"

#include <algorithm>
#include <array>

#include "frontend/ast/ir_equivalents.h"
#include "frontend/irgen/module_generator.h"
#include "frontend/library/c_library.h"

namespace frontend {
namespace {

using Behaviour = LibraryFunction::Behaviour;

constexpr auto sysyFunctions =
    std::to_array<std::string_view>({"getint", "getch", "getfloat", "getarray", "getfarray", "putint", "putch",
                                     "putfloat", "putarray", "putfarray", "putf", "_sysy_starttime", "_sysy_stoptime"});

ir::Effects sysyEffects(const Type* function) {
  ir::Effects effects = ir::Effects::none();
  effects.isObservable = true;
  for (const Type* parameter : function->parameters) {
    if (parameter->isPointer()) (parameter->element->isConst() ? effects.reads : effects.writes).arguments = true;
  }
  return effects;
}

/// gcc's `const` and `pure`. An aggregate may travel through memory, which the function then reads or writes.
ir::Effects promisedEffects(const Symbol& function) {
  ir::Effects effects = ir::Effects::none();
  effects.keepsPointers = true;
  effects.reads.anything = !function.has(Trait::Const);
  const Type* type = function.type;
  if (!isSimple(type->element) || !std::ranges::all_of(type->parameters, isSimple) || !type->hasPrototype ||
      type->isVariadic) {
    effects.writes.arguments = true;
    effects.reads.arguments = !effects.reads.anything;
  }
  return effects;
}

bool hasShape(const ir::Signature& signature, ir::Type result, std::initializer_list<ir::Type> parameters) {
  return signature.results == std::vector{result} &&
         std::ranges::equal(signature.parameters, parameters, {}, &ir::Parameter::type);
}

/// The library is called only for a negative number, so that it sets errno.
ir::Value* squareRoot(Emitter& emit, const Symbol& callee, OutgoingCall& call) {
  ir::Value* number = call.arguments()[0];
  ir::Value* root = emit.builder.unary(ir::Op::Sqrt, number);
  if (!emit.owner.options.mathSetsErrno) return root;
  ir::Value* isNegative = emit.builder.compare(ir::Predicate::Lt, number, emit.constant(number->type, 0));
  auto callLibrary = [&] { call.finish(emit.function.addressOf(emit.owner.calleeFor(callee))); };
  emit.when(isNegative, callLibrary, ir::Hint::Unlikely);
  return root;
}

}  // namespace

bool isInSysYLibrary(std::string_view name) {
  return std::ranges::find(sysyFunctions, name) != sysyFunctions.end();
}

ir::Effects declaredEffects(const Symbol& function, bool isSysYLibrary) {
  if (isSysYLibrary) return sysyEffects(function.type);
  ir::Effects effects;
  if (behaves(function, Behaviour::Computes)) {
    effects = ir::Effects::none();
    effects.reads.arguments = std::ranges::any_of(function.type->parameters, &Type::isPointer);
  } else if ((function.has(Trait::Const) || function.has(Trait::Pure)) && !function.type->element->isVoid()) {
    effects = promisedEffects(function);
  }
  effects.neverReturns = neverReturns(function);
  effects.returnsTwice = function.has(Trait::ReturnsTwice) || returnsTwiceByName(function.name->text);
  effects.returnsFreshMemory =
      function.type->element->isPointer() && (function.has(Trait::Malloc) || behaves(function, Behaviour::Allocates));
  return effects;
}

ir::Value* inlineLibraryCall(Emitter& emit, const Symbol& callee, const Type* result, OutgoingCall& call) {
  ir::Builder& builder = emit.builder;
  if (!callee.library || callee.isDefined || !isSimple(result)) return nullptr;
  std::string_view name = callee.library->name;
  std::span<ir::Value* const> arguments = call.arguments();
  if (name == "memset" && hasShape(call.signature(), ir::ptr, {ir::ptr, ir::i32, ir::i64})) {
    builder.fill(arguments[0], arguments[1], arguments[2]);
    return arguments[0];
  }
  if (name == "memcpy" && hasShape(call.signature(), ir::ptr, {ir::ptr, ir::ptr, ir::i64})) {
    builder.copy(arguments[0], arguments[1], arguments[2]);
    return arguments[0];
  }
  if (!hasShape(call.signature(), irType(result), {irType(result)})) return nullptr;
  if (name == "abs" || name == "labs" || name == "llabs") return builder.unary(ir::Op::Abs, arguments[0]);
  if (name.starts_with("fabs")) return builder.unary(ir::Op::FAbs, arguments[0]);
  if (!emit.owner.options.optimise || arguments[0]->type.isWideFloat()) return nullptr;
  if (name.starts_with("floor")) return builder.unary(ir::Op::Floor, arguments[0]);
  if (name.starts_with("ceil")) return builder.unary(ir::Op::Ceil, arguments[0]);
  if (name.starts_with("trunc")) return builder.unary(ir::Op::RoundToZero, arguments[0]);
  return name.starts_with("sqrt") ? squareRoot(emit, callee, call) : nullptr;
}

}  // namespace frontend
