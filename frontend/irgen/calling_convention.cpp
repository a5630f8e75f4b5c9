#include "frontend/irgen/calling_convention.h"

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

#include "frontend/ast/ir_equivalents.h"
#include "midend/ir/builder.h"

namespace frontend {
namespace {

using Kind = ir::AggregatePassing::Kind;

struct Scalar {
  uint32_t offset;
  ir::Type type;
};

/// The scalars inside a small type. Unions can hold one part many times over, so each is visited once.
std::vector<Scalar> scalarsOf(const Type* whole) {
  std::vector<std::pair<const Type*, uint32_t>> parts{{whole, 0}};
  std::set<std::pair<const Type*, uint32_t>> seen;
  auto visit = [&](const Type* type, uint32_t offset) {
    const Type* plain = type->unqualified;
    if (seen.emplace(plain, offset).second) parts.emplace_back(plain, offset);
  };
  std::vector<Scalar> scalars;
  for (size_t next = 0; next < parts.size(); ++next) {
    auto [type, offset] = parts[next];
    if (type->isRecord()) {
      for (const Member& member : type->record->members) visit(member.type, offset + member.offset);
    } else if (type->isArray()) {
      for (uint32_t at = 0; at < type->size(); at += type->element->size()) visit(type->element, offset + at);
    } else {
      scalars.push_back({offset, irType(type)});
    }
  }
  std::ranges::stable_sort(scalars, {}, &Scalar::offset);
  return scalars;
}

/// The accesses that cover a piece: its members if there are one or two that do not overlap, else plain words.
std::vector<Scalar> accessesFor(const Type* record, const ir::Piece& piece) {
  std::vector<Scalar> members = scalarsOf(record);
  uint32_t end = piece.offset + piece.size;
  std::erase_if(members, [&](const Scalar& member) { return member.offset < piece.offset || member.offset >= end; });
  if (members.size() == 1) return members;
  if (members.size() == 2 && members[0].offset + members[0].type.bytes() <= members[1].offset) return members;
  if (piece.isFloat) return {{piece.offset, passedType(piece)}};
  std::vector<Scalar> words;
  for (uint32_t at = piece.offset; at < end; at += words.back().type.bytes()) {
    words.push_back({at, ir::integerType(8 * std::bit_floor(end - at))});
  }
  return words;
}

ir::Value* asInteger(ir::Builder& builder, ir::Value* value) {
  if (value->type.isInteger()) return value;
  ir::Op op = value->type.isPointer() ? ir::Op::PtrToInt : ir::Op::Bitcast;
  return builder.convert(op, value, ir::integerType(value->type.bits()));
}

ir::Value* fromInteger(ir::Builder& builder, ir::Value* value, ir::Type type) {
  value = builder.resize(value, ir::integerType(type.bits()), false);
  if (type.isInteger()) return value;
  return builder.convert(type.isPointer() ? ir::Op::IntToPtr : ir::Op::Bitcast, value, type);
}

/// A piece that is exactly one pointer travels as a pointer, so that alias analysis can follow it.
ir::Type typeOfPiece(const Type* record, const ir::Piece& piece) {
  return accessesFor(record, piece).front().type == ir::ptr ? ir::ptr : passedType(piece);
}

void addAggregateArgument(ir::Signature& signature, const Type* type, const ir::AggregatePassing& passing) {
  std::vector<ir::Parameter>& parameters = signature.parameters;
  parameters.insert(parameters.end(), passing.integerPadding, {ir::i64});
  parameters.insert(parameters.end(), passing.floatPadding, {ir::f64});
  for (const ir::Piece& piece : passing.pieces) parameters.push_back({typeOfPiece(type, piece)});
  if (passing.kind == Kind::Reference) parameters.push_back({ir::ptr});
  if (passing.kind == Kind::StackCopy) {
    uint32_t alignment = type->alignment() > 8 ? 16 : 8;
    parameters.push_back({ir::ptr, ir::Passing::StackCopy, static_cast<int64_t>(type->size()), alignment});
  }
}

}  // namespace

ir::Aggregate describeAggregate(const Type* type) {
  ir::Aggregate aggregate{type->size(), type->alignment(), {}};
  if (aggregate.size > ir::Aggregate::maxListedSize) return aggregate;
  for (const Scalar& scalar : scalarsOf(type)) {
    aggregate.members.push_back({scalar.offset, scalar.type.bytes(), scalar.type.isFloat()});
  }
  return aggregate;
}

ir::Type passedType(const Type* type) {
  return type->size() < 4 ? ir::i32 : irType(type);
}

ir::Type passedType(const ir::Piece& piece) {
  if (piece.isFloat) return piece.size == 4 ? ir::f32 : ir::f64;
  return piece.size <= 4 ? ir::i32 : ir::i64;
}

/// A struct that is still incomplete, which only a function that is never called can have, takes no place.
CallShape shapeCall(const ir::Abi& abi, const Type* result, std::span<const Type* const> arguments, bool isVariadic) {
  CallShape shape;
  ir::Signature& signature = shape.signature;
  signature.isVariadic = isVariadic;
  ir::RegistersUsed used;
  if (result->isScalar()) signature.results.push_back(passedType(result));
  if (result->isRecord() && result->isComplete()) shape.result = abi.passResult(describeAggregate(result), used);
  for (const ir::Piece& piece : shape.result.pieces) signature.results.push_back(typeOfPiece(result, piece));
  if (shape.hasResultAddress()) signature.parameters.push_back({ir::ptr, ir::Passing::ResultAddress});

  for (const Type* type : arguments) {
    ir::AggregatePassing& passing = shape.arguments.emplace_back();
    if (type->isScalar()) {
      signature.parameters.push_back({passedType(type)});
      ++(type->isFloating() ? used.floating : used.integer);
    } else if (type->isComplete()) {
      passing = abi.passArgument(describeAggregate(type), used);
      addAggregateArgument(signature, type, passing);
    }
  }
  return shape;
}

ir::Value* loadPiece(ir::Builder& builder, ir::Value* address, const Type* record, const ir::Piece& piece) {
  ir::Type type = typeOfPiece(record, piece);
  ir::Value* bits = nullptr;
  for (const Scalar& access : accessesFor(record, piece)) {
    ir::Value* part = builder.load(access.type, builder.offset(address, access.offset));
    if (access.type == type) return part;
    part = builder.resize(asInteger(builder, part), ir::integerType(type.bits()), false);
    if (access.offset != piece.offset) {
      part = builder.binaryWith(ir::Op::Shl, part, 8L * (access.offset - piece.offset));
    }
    bits = bits ? builder.binary(ir::Op::Or, bits, part) : part;
  }
  return fromInteger(builder, bits, type);
}

void storePiece(ir::Builder& builder, ir::Value* address, const Type* record, const ir::Piece& piece,
                ir::Value* value) {
  for (const Scalar& access : accessesFor(record, piece)) {
    ir::Value* part = value;
    if (access.type != value->type) {
      part = asInteger(builder, value);
      if (access.offset != piece.offset) {
        part = builder.binaryWith(ir::Op::LShr, part, 8L * (access.offset - piece.offset));
      }
      part = fromInteger(builder, part, access.type);
    }
    builder.store(builder.offset(address, access.offset), part);
  }
}

}  // namespace frontend
