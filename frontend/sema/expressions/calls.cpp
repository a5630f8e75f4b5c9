#include "frontend/sema/expressions/calls.h"

#include "frontend/constants/constants.h"
#include "frontend/library/c_library.h"
#include "frontend/sema/expressions/atomics.h"
#include "frontend/sema/expressions/builtins.h"
#include "frontend/sema/expressions/expressions.h"
#include "frontend/sema/scopes.h"
#include "frontend/sema/warnings/constant_arguments.h"
#include "frontend/sema/warnings/formats.h"

namespace frontend {

Expr* CallChecker::check(Expr* call) {
  const Symbol* callee = nullptr;
  if (call->left->kind == ExprKind::Name) {
    call->name = call->left->name;
    const Symbol* declared = scopes().symbols.find(call->name);
    if (!features_.sysyLibrary && call->name->text.starts_with("__") && !(declared && declared->isDefined)) {
      if (BuiltinChecker::isKnown(call->name->text)) return BuiltinChecker(context_).check(call);
      if (AtomicChecker::isKnown(call->name->text)) return AtomicChecker(context_).check(call);
    }
    callee = expressions().checkName(call->left, true)->symbol;
    if (callee->kind == Symbol::Kind::Builtin) return checkTimerCall(call, *callee);
  } else {
    call->left = expressions().check(call->left);
  }
  const Type* written = call->left->type;
  call->left = conversions().decayed(call->left);
  const Type* function = call->left->type->element;
  if (!function || !function->isFunction()) {
    if (call->name) fail(call->position, "'{}' is not a function; it has type '{}'", call->name->text, spell(written));
    fail(call->position, "this is not a function; it has type '{}'", spell(written));
  }
  checkArguments(*call, function, callee);
  call->type = function->element;
  if (call->type->isScalar() && (call->type->qualifiers & tensorQualifier) != 0) {
    fail(call->position, "the shape of this call's result is not known yet; put a 'return' of a tensor above it");
  }
  if (callee && context_.function) context_.function->writesArrays |= callee->writesArrays;
  if (!call->type->isVoid() && !call->type->isComplete()) {
    fail(call->position, "this call returns '{}', which is not defined here", spell(call->type));
  }
  call->hasEffects = true;
  if (!callee) return call;
  checkPromises(*call, *callee);
  if (behaves(*callee, LibraryFunction::Behaviour::AllocatesOnStack) && call->arguments.size() == 1) {
    Expr* size = conversions().convertAsIfAssigned(call->arguments[0], basic(TypeKind::UnsignedLong), {"the size"});
    return conversions().builtin(Builtin::Allocate, call->type, {size}, call->position);
  }
  const Expr* text = call->name->text.ends_with("strlen") && behaves(*callee, LibraryFunction::Behaviour::Computes)
                         ? &withoutConversions(*call->arguments[0])
                         : nullptr;
  if (!text || text->kind != ExprKind::String) return call;
  return conversions().constant(call->type, std::min(text->text.find('\0'), text->text.size()), call->position);
}

/// `starttime()` becomes `_sysy_starttime(LINE)`, and likewise `stoptime()`.
Expr* CallChecker::checkTimerCall(Expr* call, const Symbol& timer) {
  requireArgumentCount(*call, 0, 0);
  call->type = basic(TypeKind::Void);
  call->hasEffects = true;
  call->left->type = timer.type;
  call->left = conversions().decayed(call->left);
  Expr* line = conversions().integer(context_.map.locate(call->position).line, call->position);
  call->arguments = {arena_.make(line), 1};
  return call;
}

void CallChecker::requireArgumentCount(const Expr& call, size_t least, size_t most, const Symbol* callee) {
  size_t given = call.arguments.size();
  if (given >= least && given <= most) return;
  std::string_view bound = given < least ? "at least " : "at most ";
  size_t wanted = given < least ? least : most;
  std::string message = fmt::format("{} takes {}{} argument{}, but gets {}",
                                    call.name ? fmt::format("'{}'", call.name->text) : "this function",
                                    least == most ? "" : bound, wanted, wanted == 1 ? "" : "s", given);
  if (callee) failWithEarlier(call.position, message, *callee);
  fail(call.position, "{}", message);
}

void CallChecker::checkArguments(Expr& call, const Type* function, const Symbol* callee) {
  size_t wanted = function->parameters.size();
  requireArgumentCount(call, wanted, function->hasPrototype && !function->isVariadic ? wanted : SIZE_MAX, callee);
  std::string name = call.name ? fmt::format("'{}'", call.name->text) : "this function";
  for (unsigned index = 0; index < call.arguments.size(); ++index) {
    Expr*& argument = call.arguments[index];
    const Type* parameter = index < wanted ? function->parameters[index] : nullptr;
    if (parameter && parameter->isPointer() && !features_.pointers) {
      argument = checkArrayArgument(argument, parameter, callee, {name, index + 1});
      context_.constantArguments->noteArgument(*argument, *callee, index);
    } else if (!parameter && !features_.pointers && features_.characters) {
      argument = expressions().check(argument);
      bool isText = argument->type->element && argument->type->element->isCharacter();
      argument = isText ? conversions().decayed(argument) : checkArgument(conversions().asValue(argument), nullptr, {});
    } else {
      argument = checkArgument(expressions().value(argument), parameter, {name, index + 1});
    }
  }
}

Expr* CallChecker::checkArgument(Expr* argument, const Type* parameter, Conversions::Purpose purpose) {
  if (!parameter) return conversions().convert(argument, types_.promotedArgument(argument->type));
  if (!parameter->isComplete()) fail(argument->position, "'{}' is not defined here", spell(parameter));
  if (parameter->isRecord() && parameter->record->isTransparent && argument->type->unqualified != parameter) {
    if (Expr* wrapped = conversions().intoUnion(argument, parameter, true)) return wrapped;
  }
  return conversions().convertAsIfAssigned(argument, parameter, purpose);
}

/// In a dialect without pointers. Const is ignored, and the library takes arrays of any rank.
Expr* CallChecker::checkArrayArgument(Expr* argument, const Type* parameter, const Symbol* callee,
                                      Conversions::Purpose purpose) {
  const Type* wanted = parameter->element->unqualified;
  bool isFormat = wanted->isCharacter() && argument->kind == ExprKind::String;
  argument = isFormat ? expressions().checkString(argument) : expressions().check(argument);
  const Type* given = argument->type;
  if (given->isArray() || given->isPointer()) {
    const Type* element = callee && callee->isLibrary ? given->element->innermost() : given->element;
    if (element->unqualified == wanted) return conversions().decayed(argument);
    if (given->isPointer()) given = types_.arrayOf(given->element, Type::unknownLength);
  }
  std::string needed = wanted->isCharacter() ? "a string" : fmt::format("an array '{}'", spell(wanted, "[]"));
  fail(argument->position, "argument {} of {} is '{}', but must be {}", purpose.argument, purpose.what, spell(given),
       needed);
}

/// What the callee's attributes ask of its arguments.
void CallChecker::checkPromises(const Expr& call, const Symbol& callee) {
  if (context_.isUnevaluated) return;
  FormatUse format = callee.attributes.format;
  if (format.kind == FormatUse::Kind::None && callee.library && !callee.isDefined) format = callee.library->format();
  if (format.kind != FormatUse::Kind::None) checkFormat(call, format, reporter_);
  for (size_t index = 0; index < std::min<size_t>(call.arguments.size(), 64); ++index) {
    const Expr& argument = *call.arguments[index];
    bool isNull = argument.type->isPointer() && argument.isConstant && argument.bits == 0;
    if (isNull && (callee.attributes.nonNullArguments >> index & 1) != 0) {
      warn(Warning::Nonnull, argument.position, "argument {} of '{}' must not be null", index + 1, call.name->text);
    }
  }
}

}  // namespace frontend
