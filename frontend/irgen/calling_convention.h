#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "frontend/irgen/emitter.h"
#include "midend/ir/abi.h"
#include "midend/ir/symbol.h"

namespace frontend {

/// A function's result and arguments, reduced to the scalars of an IR signature.
struct CallShape {
  ir::Signature signature;
  ir::AggregatePassing result;                  ///< Meaningful only for a type that is not simple.
  std::vector<ir::AggregatePassing> arguments;  ///< For each argument. A simple one seldom has pieces.

  bool hasResultAddress() const { return result.kind == ir::AggregatePassing::Kind::ResultAddress; }
};

/// How a simple type travels: integers narrower than int are extended.
ir::Type passedType(const Type* type);
ir::Value* widenForCall(ir::Builder& builder, Operand simple);
ir::Value* narrowAfterCall(ir::Builder& builder, Operand passed);

/// Describes C's types to the target's ABI, and cuts values into the pieces that it asks for.
class CallingConvention {
 public:
  explicit CallingConvention(const ir::Abi& abi) : abi_(abi) {}

  /// The arguments from `namedCount` on stand in the place of `...`.
  CallShape shape(const Type* result, std::span<const Type* const> arguments, bool isVariadic,
                  size_t namedCount = SIZE_MAX);
  ir::Aggregate describe(const Type* type);

  /// These move one piece between an aggregate and a register. They touch no byte outside the piece, and where it is
  /// cheap they go member by member, which lets the optimiser keep the members in registers.
  ir::Value* loadPiece(Emitter& emit, Operand whole, const ir::Piece& piece);
  void storePiece(Emitter& emit, Operand whole, const ir::Piece& piece, ir::Value* value);

 private:
  struct Scalar {
    uint32_t offset = 0;
    uint32_t size = 0;
    ir::Scalar type = ir::Scalar::Void;  ///< Void for a bit-field.
    bool mayBeMisaligned = false;        ///< As in ir::Piece.

    auto operator<=>(const Scalar&) const = default;  // NOLINT(modernize-use-nullptr)
  };
  struct Contents {
    std::vector<Scalar> scalars;  ///< In order, each once.
    bool hasEmptyArray = false;
    bool hasData = false;  ///< Some scalar is not an unnamed bit-field.
    bool isFlat = true;
    bool hasHollowArray = false;  ///< One of empty structs.
  };

  const Contents& contentsOf(const Type* type);
  Contents findContents(const Type* type);
  std::vector<Scalar> accessesFor(const Type* whole, const ir::Piece& piece);
  ir::Type typeOfPiece(const Type* whole, const ir::Piece& piece);
  void addArgument(ir::Signature& signature, const Type* type, const ir::AggregatePassing& passing);

  const ir::Abi& abi_;
  /// Types may nest thousands deep, and unions may hold one part many times over, so each is looked into once.
  std::unordered_map<const Type*, Contents> contents_;
};

}  // namespace frontend
