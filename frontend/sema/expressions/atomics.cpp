#include "frontend/sema/expressions/atomics.h"

#include <array>
#include <bit>

#include "frontend/constants/constants.h"
#include "frontend/sema/expressions/calls.h"
#include "frontend/sema/expressions/expressions.h"
#include "frontend/sema/expressions/operators.h"
#include "frontend/sema/types/declared_types.h"

namespace frontend {
namespace {

enum class Kind : uint8_t {
  Load,
  Store,
  Exchange,
  CompareExchange,
  FetchOld,
  FetchNew,
  TestAndSet,
  Clear,
  ThreadFence,
  SignalFence,
  LockFree,
  SwapGivingOld,
  SwapGivingSuccess,
  Unlock,
};

struct Operation {
  std::string_view name;
  Operator op;
};
constexpr auto operations = std::to_array<Operation>({{"add", Operator::Add},
                                                      {"sub", Operator::Subtract},
                                                      {"and", Operator::BitAnd},
                                                      {"or", Operator::BitOr},
                                                      {"xor", Operator::BitXor},
                                                      {"nand", Operator::Complement}});

constexpr uint64_t largestLockFree = 8;

}  // namespace

struct AtomicChecker::Form {
  std::string_view name;  ///< A `*` stands for one of the operations.
  Kind kind;
  uint8_t arguments;
  bool isGeneric = false;  ///< Its values go by pointer, and may be of any type.
  Operator op = Operator::None;

  bool isSync() const { return name.starts_with("__sync"); }
};

std::optional<AtomicChecker::Form> AtomicChecker::formOf(std::string_view name) {
  static constexpr auto forms = std::to_array<Form>({
      {"__atomic_load_n", Kind::Load, 2},
      {"__atomic_load", Kind::Load, 3, true},
      {"__atomic_store_n", Kind::Store, 3},
      {"__atomic_store", Kind::Store, 3, true},
      {"__atomic_exchange_n", Kind::Exchange, 3},
      {"__atomic_exchange", Kind::Exchange, 4, true},
      {"__atomic_compare_exchange_n", Kind::CompareExchange, 6},
      {"__atomic_compare_exchange", Kind::CompareExchange, 6, true},
      {"__atomic_fetch_*", Kind::FetchOld, 3},
      {"__atomic_*_fetch", Kind::FetchNew, 3},
      {"__atomic_test_and_set", Kind::TestAndSet, 2},
      {"__atomic_clear", Kind::Clear, 2},
      {"__atomic_thread_fence", Kind::ThreadFence, 1},
      {"__atomic_signal_fence", Kind::SignalFence, 1},
      {"__atomic_always_lock_free", Kind::LockFree, 2},
      {"__atomic_is_lock_free", Kind::LockFree, 2},
      {"__sync_fetch_and_*", Kind::FetchOld, 2},
      {"__sync_*_and_fetch", Kind::FetchNew, 2},
      {"__sync_val_compare_and_swap", Kind::SwapGivingOld, 3},
      {"__sync_bool_compare_and_swap", Kind::SwapGivingSuccess, 3},
      {"__sync_lock_test_and_set", Kind::Exchange, 2},
      {"__sync_lock_release", Kind::Unlock, 1},
      {"__sync_synchronize", Kind::ThreadFence, 0},
  });
  if (!name.starts_with("__atomic_") && !name.starts_with("__sync_")) return std::nullopt;
  for (Form form : forms) {
    size_t star = form.name.find('*');
    if (star == std::string_view::npos && form.name == name) return form;
    if (star == std::string_view::npos) continue;
    for (const Operation& operation : operations) {
      form.op = operation.op;
      if (std::string(form.name).replace(star, 1, operation.name) == name) return form;
    }
  }
  return std::nullopt;
}

bool AtomicChecker::isKnown(std::string_view name) {
  return formOf(name).has_value();
}

Expr* AtomicChecker::check(Expr* call) {
  call_ = call;
  Form form = formOf(call->name->text).value();
  // A `__sync_` call may end with a list of the variables that it protects, and it protects all anyway.
  CallChecker(context_).requireArgumentCount(*call, form.arguments, form.isSync() ? SIZE_MAX : form.arguments);
  if (form.isSync()) call->arguments = call->arguments.first(form.arguments);
  const Type* none = basic(TypeKind::Void);
  Expr* result = nullptr;
  switch (form.kind) {
    case Kind::CompareExchange: result = checkCompareExchange(form); break;
    case Kind::SwapGivingOld:
    case Kind::SwapGivingSuccess: result = checkCompareAndSwap(form.kind == Kind::SwapGivingOld); break;
    case Kind::TestAndSet:
    case Kind::Clear: result = checkFlag(form.kind == Kind::TestAndSet); break;
    case Kind::LockFree: result = checkLockFree(); break;
    case Kind::ThreadFence:
    case Kind::SignalFence: {
      MemoryOrder asked = order(0);
      result = node(Builtin::Fence, none, {}, form.kind == Kind::SignalFence ? MemoryOrder::Relaxed : asked);
      break;
    }
    default: result = checkTransfer(form); break;
  }
  return conversions().after(sideEffects_, result);
}

Expr* AtomicChecker::object(bool isAnyType, bool isWritten) {
  Expr* pointer = expressions().value(call_->arguments[0]);
  type_ = pointer->type->isPointer() ? pointer->type->element : basic(TypeKind::Void);
  bool suits = isAnyType ? type_->isComplete() && !type_->isArray() && type_->size() > 0
                         : type_->isInteger() || type_->isPointer();
  if (!suits) fail(pointer->position, "'{}' cannot work through '{}'", call_->name->text, spell(pointer->type));
  if (isWritten && type_->isConst()) fail(pointer->position, "'{}' cannot change what is const", call_->name->text);
  return pointer;
}

/// As in gcc, integers and pointers stand for one another here.
Expr* AtomicChecker::value(size_t index) {
  Expr* given = expressions().value(call_->arguments[index]);
  if (given->type->isInteger() || given->type->isPointer()) return conversions().convert(given, type_);
  return conversions().convertAsIfAssigned(given, type_, {"this argument"});
}

Expr* AtomicChecker::pointerToValue(size_t index) {
  Expr* given = expressions().value(call_->arguments[index]);
  const Type* element = given->type->isPointer() ? given->type->element : nullptr;
  if (!element || (!element->isVoid() && (!element->isComplete() || element->size() != type_->size()))) {
    fail(given->position, "this must point to a value of type '{}'", spell(type_->unqualified));
  }
  return conversions().convert(given, types_.pointerTo(type_->unqualified));
}

/// gcc's builtins move a pointer by bytes. An _Atomic one moves by elements, as <stdatomic.h> needs.
Expr* AtomicChecker::operand(Operator op) {
  if (type_->isBool()) fail(call_->position, "'{}' cannot work on a _Bool", call_->name->text);
  if (!type_->isPointer()) return value(1);
  Expr* given = expressions().value(call_->arguments[1]);
  if (!given->type->isInteger() && !given->type->isPointer()) fail(given->position, "this must be an integer");
  Expr* bytes = conversions().convert(given, basic(TypeKind::UnsignedLong));
  if (!type_->isAtomic() || (op != Operator::Add && op != Operator::Subtract)) return bytes;
  OperatorChecker operators(context_);
  operators.requireSteppable(type_, call_->position);
  return operators.combine(Operator::Multiply, bytes, declaredTypes().sizeOf(type_->element, call_->position));
}

/// The strongest order serves for one that is missing, or is known only at run time.
MemoryOrder AtomicChecker::order(size_t index) {
  if (index >= call_->arguments.size()) return MemoryOrder::Sequential;
  Expr* given = expressions().value(call_->arguments[index]);
  if (!given->type->isInteger()) fail(given->position, "this must be an integer, not '{}'", spell(given->type));
  if (given->hasEffects) sideEffects_.push_back(given);
  bool isValid = given->isConstant && given->bits >= 0 && given->bits <= static_cast<int>(MemoryOrder::Sequential);
  return isValid ? static_cast<MemoryOrder>(given->bits) : MemoryOrder::Sequential;
}

Expr* AtomicChecker::node(Builtin which, const Type* type, const std::vector<Expr*>& arguments, MemoryOrder ordering) {
  Expr* result = conversions().builtin(which, type->unqualified, arguments, call_->position);
  result->ordering = ordering;
  result->name = call_->name;
  return result;
}

/// Loads, stores, exchanges and arithmetic.
Expr* AtomicChecker::checkTransfer(const Form& form) {
  const Type* none = basic(TypeKind::Void);
  Expr* pointer = object(form.isGeneric, form.kind != Kind::Load);
  if (form.kind == Kind::Unlock) {
    Expr* zero = conversions().constant(type_->unqualified, 0, call_->position);
    return node(Builtin::AtomicStore, none, {pointer, zero}, MemoryOrder::Release);
  }
  std::vector<Expr*> arguments{pointer};
  if (form.op != Operator::None) {
    arguments.push_back(operand(form.op));
  } else if (form.kind != Kind::Load) {
    arguments.push_back(form.isGeneric ? conversions().dereference(pointerToValue(1)) : value(1));
  }
  Expr* destination = form.isGeneric && form.kind != Kind::Store ? pointerToValue(arguments.size()) : nullptr;
  MemoryOrder ordering = form.isSync() ? MemoryOrder::Sequential : order(form.arguments - 1);
  if (form.kind == Kind::Store) return node(Builtin::AtomicStore, none, arguments, ordering);

  Builtin which = form.kind == Kind::Load ? Builtin::AtomicLoad : Builtin::AtomicExchange;
  if (form.op != Operator::None) {
    which = form.kind == Kind::FetchOld ? Builtin::AtomicFetchOld : Builtin::AtomicFetchNew;
  }
  Expr* result = node(which, type_, arguments, ordering);
  result->op = form.op;
  if (!destination) return result;
  return conversions().convert(conversions().assign(conversions().dereference(destination), result), none);
}

/// One order covers success and failure, and a weak exchange may as well be strong.
Expr* AtomicChecker::checkCompareExchange(const Form& form) {
  Expr* pointer = object(form.isGeneric, true);
  Expr* expected = pointerToValue(1);
  Expr* desired = form.isGeneric ? conversions().dereference(pointerToValue(2)) : value(2);
  order(3);
  MemoryOrder success = order(4);
  MemoryOrder failure = order(5);
  bool needsBoth = success == MemoryOrder::Release && failure != MemoryOrder::Relaxed;
  return node(Builtin::AtomicCompareExchange, basic(TypeKind::Bool), {pointer, expected, desired},
              std::max(needsBoth ? MemoryOrder::AcquireRelease : success, failure));
}

Expr* AtomicChecker::checkCompareAndSwap(bool givesOld) {
  Position at = call_->position;
  Expr* pointer = object(false, true);
  Expr* old = conversions().nameOf(scopes().newTemporary(type_->unqualified, at), at);
  Expr* expected = conversions().comma(conversions().assign(old, value(1)),
                                       conversions().wrap(ExprKind::AddressOf, old, types_.pointerTo(old->type)));
  Expr* swap = node(Builtin::AtomicCompareExchange, basic(TypeKind::Bool), {pointer, expected, value(2)},
                    MemoryOrder::Sequential);
  return givesOld ? conversions().comma(swap, old) : swap;
}

/// These work on one byte, whatever the pointer's type.
Expr* AtomicChecker::checkFlag(bool sets) {
  const Type* byte = basic(TypeKind::UnsignedChar);
  Expr* given = expressions().value(call_->arguments[0]);
  if (!given->type->isPointer()) fail(given->position, "'{}' needs a pointer", call_->name->text);
  std::vector arguments{conversions().convert(given, types_.pointerTo(byte)),
                        conversions().constant(byte, sets, call_->position)};
  if (!sets) return node(Builtin::AtomicStore, basic(TypeKind::Void), arguments, order(1));
  return conversions().convert(node(Builtin::AtomicExchange, byte, arguments, order(1)), basic(TypeKind::Bool));
}

Expr* AtomicChecker::checkLockFree() {
  Bits size = conversions().integerConstant(*expressions().value(call_->arguments[0]), "the size");
  expressions().unevaluated(call_->arguments[1]);
  bool isFree = size > 0 && size <= largestLockFree && std::has_single_bit(static_cast<unsigned>(size));
  return conversions().constant(basic(TypeKind::Bool), isFree, call_->position);
}

}  // namespace frontend
