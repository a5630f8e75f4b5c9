#include "frontend/irgen/builtins.h"

#include "frontend/ast/ir_equivalents.h"
#include "frontend/irgen/atomic_object.h"
#include "support/errors.h"

namespace frontend {
namespace {

using ir::Op;

/// What alloca promises.
constexpr uint32_t greatestBasicAlignment = 16;

ir::Value* countBits(Emitter& emit, const Expr& expr, ir::Value* word) {
  ir::Builder& builder = emit.builder;
  switch (expr.builtin) {
    case Builtin::LeadingZeros: return builder.unary(Op::CountLeadingZeros, word);
    case Builtin::TrailingZeros: return builder.unary(Op::CountTrailingZeros, word);
    case Builtin::OneBits: {
      ir::Value* count = builder.unary(Op::PopulationCount, word);
      return expr.op == Operator::BitAnd ? builder.binaryWith(Op::And, count, 1) : count;
    }
    case Builtin::FirstOneBit: {
      ir::Value* position = builder.binaryWith(Op::Add, builder.unary(Op::CountTrailingZeros, word), 1);
      return builder.select(emit.isNonZero(word), position, emit.constant(word->type, 0));
    }
    default: {
      // Copies of the sign become leading zeros. The sign itself goes, and a one at the end keeps the word from being
      // 0.
      ir::Value* flipped = builder.binary(Op::Xor, word, builder.binaryWith(Op::AShr, word, word->type.bits() - 1));
      return builder.unary(Op::CountLeadingZeros,
                           builder.binaryWith(Op::Or, builder.binaryWith(Op::Shl, flipped, 1), 1));
    }
  }
}

ir::Value* swapBytes(ir::Builder& builder, ir::Value* word) {
  if (word->type != ir::i16) return builder.unary(Op::ByteSwap, word);
  ir::Value* swapped = builder.unary(Op::ByteSwap, builder.resize(word, ir::i32, false));
  return builder.resize(builder.binaryWith(Op::LShr, swapped, 16), ir::i16, false);
}

/// The sign of a long double is read from memory, as the top bit of its last byte.
ir::Value* signBit(Emitter& emit, Operand number) {
  ir::Builder& builder = emit.builder;
  ir::Type type = number.value->type;
  ir::Value* bits = nullptr;
  if (type.isWideFloat()) {
    ir::Value* slot = emit.newSlot(number.type);
    builder.store(slot, number.value);
    bits = builder.load(ir::i8, emit.offset(slot, type.bits() / 8 - 1));
  } else {
    bits = emit.asInteger(number.value);
  }
  return builder.convert(Op::ZExt, builder.compare(ir::Predicate::Lt, bits, emit.constant(bits->type, 0)), ir::i32);
}

ir::Value* accessAtomically(Emitter& emit, const Expr& expr, std::span<const Operand> arguments) {
  AtomicObject object(emit, arguments[0].value, arguments[0].type->element, expr.ordering);
  switch (expr.builtin) {
    case Builtin::AtomicLoad: return object.load();
    case Builtin::AtomicStore: object.store(arguments[1].value); return nullptr;
    case Builtin::AtomicExchange: return object.exchange(arguments[1].value);
    case Builtin::AtomicFetchOld: return object.fetch(expr.op, arguments[1].value).old;
    case Builtin::AtomicFetchNew: return object.fetch(expr.op, arguments[1].value).updated;
    default:
      return emit.builder.convert(Op::ZExt, object.compareExchange(arguments[1].value, arguments[2].value), ir::i8);
  }
}

}  // namespace

ir::Value* generateBuiltin(FunctionGenerator& generator, const Expr& expr) {
  Emitter& emit = generator.emitter();
  ir::Builder& builder = emit.builder;
  std::vector<Operand> arguments;
  for (const Expr* argument : expr.arguments) arguments.push_back(generator.operand(*argument));
  ir::Value* first = arguments.empty() ? nullptr : arguments[0].value;
  generator.locate(expr.position);
  switch (expr.builtin) {
    case Builtin::VaStart: builder.make(Op::VaStart, ir::voidType, {first}); return nullptr;
    case Builtin::Allocate: return builder.stackAllocate(first, greatestBasicAlignment);
    case Builtin::LeadingZeros:
    case Builtin::TrailingZeros:
    case Builtin::OneBits:
    case Builtin::FirstOneBit:
    case Builtin::SignBits: return builder.resize(countBits(emit, expr, first), ir::i32, false);
    case Builtin::ByteSwap: return swapBytes(builder, first);
    case Builtin::Absolute: return builder.unary(Op::FAbs, first);
    case Builtin::SignBit: return signBit(emit, arguments[0]);
    case Builtin::Expect: return first;
    case Builtin::Trap: builder.trap(); [[fallthrough]];
    case Builtin::Unreachable:
      builder.unreachable();
      emit.startUnreachable();
      return nullptr;
    case Builtin::Prefetch:
      builder.prefetch(first, expr.arguments[1]->bits != 0, static_cast<unsigned>(expr.arguments[2]->bits));
      return nullptr;
    case Builtin::FrameAddress: return builder.frameAddress();
    case Builtin::ReturnAddress: return builder.returnAddress();
    case Builtin::Overflow:
      return builder.convert(Op::ZExt, computeWithOverflow(emit, expr.op, arguments[0], arguments[1], arguments[2]),
                             ir::i8);
    case Builtin::Fence: builder.fence(AtomicObject::orderingOf(expr.ordering)); return nullptr;
    case Builtin::None: support::internalError("this builtin has no code");
    default: return accessAtomically(emit, expr, arguments);
  }
}

}  // namespace frontend
