#pragma once

#include <span>
#include <vector>

#include "frontend/ast/type.h"
#include "midend/ir/abi.h"
#include "midend/ir/symbol.h"

namespace ir {
class Builder;
class Value;
}  // namespace ir

namespace frontend {

/// A function's result and arguments, reduced to the scalars of an IR signature.
struct CallShape {
  ir::Signature signature;
  ir::AggregatePassing result;                  ///< Meaningful only for a struct or union.
  std::vector<ir::AggregatePassing> arguments;  ///< Likewise, for each argument.

  bool hasResultAddress() const { return result.kind == ir::AggregatePassing::Kind::ResultAddress; }
};

CallShape shapeCall(const ir::Abi& abi, const Type* result, std::span<const Type* const> arguments, bool isVariadic);

ir::Aggregate describeAggregate(const Type* type);

/// How a scalar travels: integers narrower than int are extended.
ir::Type passedType(const Type* type);
ir::Type passedType(const ir::Piece& piece);

/// These move one piece between the struct at `address` and a register. They touch no byte outside the piece, and
/// where it is cheap they go member by member, which lets the optimiser keep the members in registers.
ir::Value* loadPiece(ir::Builder& builder, ir::Value* address, const Type* record, const ir::Piece& piece);
void storePiece(ir::Builder& builder, ir::Value* address, const Type* record, const ir::Piece& piece, ir::Value* value);

}  // namespace frontend
