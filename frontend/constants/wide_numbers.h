#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

#include "frontend/constants/constants.h"

/// Floating-point constants that the host's arithmetic may not hold: long double in either format. Each result is
/// worked out exactly, as a fraction, and then rounded once. All of these work for float and double too.
namespace frontend {

/// `digits` is a valid decimal or hexadecimal literal without its suffix.
Bits readFloating(std::string_view digits, const Type* type);

/// Between real types, at least one of them floating. Gives nothing if an integer type cannot hold the value.
std::optional<Bits> convertExactly(Bits bits, const Type* from, const Type* to);

/// `op` is one of the four arithmetic operators.
Bits computeExactly(Operator op, const Type* type, Bits left, Bits right);
/// The product or the quotient of two complex numbers with parts of `type`, as annex G of the C standard asks.
ComplexConstant computeComplexExactly(Operator op, const Type* type, ComplexConstant left, ComplexConstant right);
std::partial_ordering compareExactly(const Type* type, Bits left, Bits right);

Bits signMask(const Type* type);
Bits infinityOf(const Type* type);
Bits nanOf(const Type* type, bool isQuiet, uint64_t payload);
Bits leastNormalOf(const Type* type);

}  // namespace frontend
