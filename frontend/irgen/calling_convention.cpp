#include "frontend/irgen/calling_convention.h"

#include <algorithm>
#include <bit>

#include "frontend/ast/ir_equivalents.h"

namespace frontend {
namespace {

using Kind = ir::AggregatePassing::Kind;

ir::Type registerType(const ir::Piece& piece) {
  if (!piece.isFloat) return piece.size <= 4 && !piece.fillsRegister ? ir::i32 : ir::i64;
  if (piece.size > 8) return piece.isX87 ? ir::f80 : ir::f128;
  return piece.size == 4 ? ir::f32 : ir::f64;
}

}  // namespace

ir::Type passedType(const Type* type) {
  return type->size() < 4 ? ir::i32 : irType(type);
}

ir::Value* widenForCall(ir::Builder& builder, Operand simple) {
  if (!simple.type->isInteger()) return simple.value;
  return builder.resize(simple.value, passedType(simple.type), simple.type->isSigned());
}

ir::Value* narrowAfterCall(ir::Builder& builder, Operand passed) {
  return passed.type->isInteger() ? builder.resize(passed.value, irType(passed.type), false) : passed.value;
}

const CallingConvention::Contents& CallingConvention::contentsOf(const Type* type) {
  type = type->unqualified;
  if (auto known = contents_.find(type); known != contents_.end()) return known->second;
  Contents contents = findContents(type);
  std::ranges::sort(contents.scalars);
  auto repeats = std::unique(contents.scalars.begin(), contents.scalars.end());
  contents.isFlat &= repeats == contents.scalars.end() && !(type->isRecord() && type->record->isUnion);
  contents.scalars.erase(repeats, contents.scalars.end());
  if (type->size() > ir::Aggregate::maxListedSize && contents.scalars.size() > ir::Aggregate::maxSparse) {
    contents.scalars.resize(ir::Aggregate::maxSparse + 1);  // Enough to show that they are too many.
  }
  return contents_[type] = std::move(contents);
}

CallingConvention::Contents CallingConvention::findContents(const Type* type) {
  Contents contents;
  contents.hasData = type->isScalar();
  auto include = [&](const Type* inner, uint64_t offset, bool isRepeated) {
    const Contents& part = contentsOf(inner);
    contents.hasEmptyArray |= part.hasEmptyArray;
    contents.hasData |= part.hasData;
    contents.isFlat &= part.isFlat;
    contents.hasHollowArray |= part.hasHollowArray;
    for (const Scalar& scalar : part.scalars) {
      contents.scalars.push_back({static_cast<uint32_t>(scalar.offset + offset), scalar.size, scalar.type,
                                  scalar.mayBeMisaligned || isRepeated});
    }
  };
  auto size = static_cast<uint32_t>(type->size());
  if (type->isRecord()) {
    for (const Member& member : type->record->members) {
      if (!member.isBitField) include(member.type, member.offset, false);
      if (member.bits.width == 0) continue;
      contents.hasData |= !member.isPadding();
      uint32_t bytes = (member.bits.shift % 8 + member.bits.width + 7) / 8;
      contents.scalars.push_back({static_cast<uint32_t>(member.offset + member.bits.shift / 8), bytes, ir::Scalar::Void,
                                  !member.isLikeInteger});
    }
  } else if (type->isArray()) {
    contents.hasEmptyArray = !type->isComplete() || type->length == 0 || contentsOf(type->element).hasEmptyArray;
    contents.hasHollowArray = size == 0;
    uint64_t step = type->size() == 0 ? 0 : type->element->size();
    uint64_t end =
        std::min(type->size(), std::max(ir::Aggregate::maxListedSize, (ir::Aggregate::maxSparse + 1) * step));
    for (uint64_t at = 0; at < end; at += step) include(type->element, at, at > 0);
  } else if (isSimple(type)) {
    contents.scalars.push_back({0, size, irType(type).element});
  } else {
    ir::Scalar half = type->isComplex() ? irType(type->part).element : ir::Scalar::I64;
    contents.scalars = {{0, size / 2, half}, {size / 2, size / 2, half}};
  }
  return contents;
}

/// Whether one real or complex number fills the type, at its own alignment.
static bool isJustOneFloat(const Type* type, uint32_t alignment) {
  uint64_t size = type->size();
  while (type->isArray() || (type->isRecord() && !type->record->isUnion)) {
    const Type* inner = type->isArray() ? type->element : nullptr;
    for (const Member& member : inner ? std::span<const Member>() : type->record->members) {
      if (!member.isBitField && member.type->isComplete() && member.type->size() == size) inner = member.type;
    }
    if (!inner || inner->size() != size) return false;
    type = inner;
  }
  const Type* number = type->isComplex() ? type->part : type;
  return isSimple(number) && irType(number).isFloat() && alignment >= number->alignment();
}

ir::Aggregate CallingConvention::describe(const Type* type) {
  ir::Aggregate aggregate;
  aggregate.size = type->size();
  aggregate.alignment = type->unqualified->alignment();
  aggregate.isComplex = type->isComplex();
  const Contents& contents = contentsOf(type);
  bool isSparse = contents.scalars.size() <= ir::Aggregate::maxSparse && contents.hasData;
  if (aggregate.size > ir::Aggregate::maxListedSize && !isSparse) return aggregate;
  aggregate.hasEmptyArray = contents.hasEmptyArray;
  aggregate.isAllPadding = !contents.hasData;
  // gcc gives up at an array of empty structs, unless the whole is just one number.
  aggregate.isFlat = (contents.isFlat && !contents.hasHollowArray) || isJustOneFloat(type, aggregate.alignment);
  for (const Scalar& scalar : contents.scalars) {
    ir::Type held{scalar.type};
    aggregate.members.push_back(
        {scalar.offset, scalar.size, held.isFloat(), held == ir::f80, scalar.mayBeMisaligned, held.isPointer()});
  }
  if (!type->isRecord()) return aggregate;
  for (const Member& member : type->record->members) {
    uint32_t declared = member.isBitField ? member.type->alignment() : 1;
    aggregate.memberAlignment = std::max({aggregate.memberAlignment, member.alignment, declared});
  }
  return aggregate;
}

/// The accesses that cover a piece: its members if there are one or two that do not overlap, else plain words.
std::vector<CallingConvention::Scalar> CallingConvention::accessesFor(const Type* whole, const ir::Piece& piece) {
  uint32_t end = piece.offset + piece.size;
  std::vector<Scalar> members;
  bool areWhole = true;
  for (const Scalar& member : contentsOf(whole).scalars) {
    if (member.offset >= end || member.offset + member.size <= piece.offset) continue;
    areWhole &= member.type != ir::Scalar::Void && member.offset >= piece.offset && member.offset + member.size <= end;
    members.push_back(member);
  }
  bool areApart = members.size() == 2 && members[0].offset + members[0].size <= members[1].offset;
  if (areWhole && piece.size <= 8 && (members.size() == 1 || areApart)) return members;
  if (piece.isFloat) return {{piece.offset, piece.size, registerType(piece).element}};
  std::vector<Scalar> words;
  for (uint32_t at = piece.offset; at < end; at += words.back().size) {
    uint32_t size = std::bit_floor(end - at);
    words.push_back({at, size, ir::integerType(8 * size).element});
  }
  return words;
}

/// A piece that is exactly one pointer travels as a pointer, so that alias analysis can follow it.
ir::Type CallingConvention::typeOfPiece(const Type* whole, const ir::Piece& piece) {
  return accessesFor(whole, piece).front().type == ir::Scalar::Ptr ? ir::ptr : registerType(piece);
}

void CallingConvention::addArgument(ir::Signature& signature, const Type* type, const ir::AggregatePassing& passing) {
  std::vector<ir::Parameter>& parameters = signature.parameters;
  parameters.insert(parameters.end(), passing.integerPadding, {ir::i64});
  parameters.insert(parameters.end(), passing.floatPadding, {ir::f64});
  for (const ir::Piece& piece : passing.pieces) parameters.push_back({typeOfPiece(type, piece)});
  if (passing.kind == Kind::Reference) parameters.push_back({ir::ptr});
  if (passing.kind == Kind::StackCopy) {
    parameters.push_back({ir::ptr, ir::Passing::StackCopy, static_cast<int64_t>(type->size()), passing.stackAlignment});
  }
}

/// A type that is still incomplete, which only a function that is never called can have, takes no place.
CallShape CallingConvention::shape(const Type* result, std::span<const Type* const> arguments, bool isVariadic,
                                   size_t namedCount) {
  CallShape shape;
  ir::Signature& signature = shape.signature;
  signature.isVariadic = isVariadic;
  ir::RegistersUsed used;
  if (isSimple(result)) {
    signature.results.push_back(passedType(result));
  } else if (result->isArray()) {
    shape.result.kind = Kind::ResultAddress;
  } else if (result->isComplete()) {
    shape.result = abi_.passResult(describe(result), used);
  }
  for (const ir::Piece& piece : shape.result.pieces) signature.results.push_back(typeOfPiece(result, piece));
  if (shape.hasResultAddress()) signature.parameters.push_back({ir::ptr, ir::Passing::ResultAddress});

  for (const Type* type : arguments) {
    bool isUnnamed = shape.arguments.size() >= namedCount;
    ir::AggregatePassing& passing = shape.arguments.emplace_back();
    if (isSimple(type)) {
      passing = abi_.passScalar(passedType(type), isUnnamed, used);
      if (passing.pieces.empty()) signature.parameters.push_back({passedType(type)});
    } else if (type->isComplete()) {
      ir::Aggregate aggregate = describe(type);
      aggregate.isUnnamed = isUnnamed;
      passing = abi_.passArgument(aggregate, used);
    }
    addArgument(signature, type, passing);
  }
  return shape;
}

ir::Value* CallingConvention::loadPiece(Emitter& emit, Operand whole, const ir::Piece& piece) {
  ir::Builder& builder = emit.builder;
  ir::Type type = typeOfPiece(whole.type, piece);
  ir::Value* bits = nullptr;
  for (const Scalar& access : accessesFor(whole.type, piece)) {
    ir::Value* part = builder.load({access.type}, builder.offset(whole.value, access.offset));
    if (part->type == type) return part;
    part = builder.resize(emit.asInteger(part), ir::integerType(type.bits()), false);
    if (access.offset != piece.offset) {
      part = builder.binaryWith(ir::Op::Shl, part, 8L * (access.offset - piece.offset));
    }
    bits = bits ? builder.binary(ir::Op::Or, bits, part) : part;
  }
  return emit.fromInteger(bits, type);
}

void CallingConvention::storePiece(Emitter& emit, Operand whole, const ir::Piece& piece, ir::Value* value) {
  ir::Builder& builder = emit.builder;
  for (const Scalar& access : accessesFor(whole.type, piece)) {
    ir::Value* part = value;
    if (access.type != value->type.element) {
      part = emit.asInteger(value);
      if (access.offset != piece.offset) {
        part = builder.binaryWith(ir::Op::LShr, part, 8L * (access.offset - piece.offset));
      }
      part = emit.fromInteger(part, {access.type});
    }
    builder.store(builder.offset(whole.value, access.offset), part);
  }
}

}  // namespace frontend
