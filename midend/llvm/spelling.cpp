#include "midend/llvm/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "midend/ir/evaluate.h"

namespace ir::llvm {
namespace {

/// LLVM writes a float as the double of the same value. A NaN is widened by hand, which keeps it as it is.
uint64_t asDoubleBits(Type type, int64_t bits) {
  double value = bitsToFloat(type, bits);
  if (type == f64 || !std::isnan(value)) return type == f64 ? bits : std::bit_cast<uint64_t>(value);
  uint64_t narrow = asUnsigned(type, bits);
  return (narrow >> 31) << 63 | uint64_t{0x7FF} << 52 | (narrow & 0x7FFFFF) << 29;
}

std::string scalarText(Type type, int64_t bits) {
  if (type == i1) return bits != 0 ? "true" : "false";
  if (type.isPointer()) return bits == 0 ? "null" : fmt::format("inttoptr (i64 {} to ptr)", bits);
  return type.isFloat() ? fmt::format("0x{:016X}", asDoubleBits(type, bits)) : std::to_string(bits);
}

}  // namespace

std::string typeName(Type type) {
  if (type.isVector()) return fmt::format("<{} x {}>", type.lanes, typeName(type.scalar()));
  switch (type.element) {
    case Scalar::F32: return "float";
    case Scalar::F64: return "double";
    case Scalar::F80: return "x86_fp80";
    case Scalar::F128: return "fp128";
    default: return toString(type);
  }
}

std::string resultsName(std::span<const Type> results) {
  if (results.size() <= 1) return typeName(results.empty() ? voidType : results.front());
  std::string list;
  for (Type type : results) list += (list.empty() ? "{ " : ", ") + typeName(type);
  return list + " }";
}

std::string parameterName(const Parameter& parameter) {
  if (parameter.passing == Passing::ResultAddress) return "ptr sret(i8)";
  if (parameter.passing == Passing::Value) return typeName(parameter.type);
  return fmt::format("ptr byval([{} x i8]) align {}", parameter.bytes, parameter.alignment);
}

std::string suffixOf(Type type) {
  return type.isVector() ? fmt::format("v{}{}", type.lanes, toString(type.scalar())) : toString(type);
}

std::string symbolName(const Symbol& symbol) {
  auto isPlain = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_' || letter == '.'; };
  bool needsQuotes =
      std::isdigit(static_cast<unsigned char>(symbol.name.front())) != 0 || !std::ranges::all_of(symbol.name, isPlain);
  return '@' + (needsQuotes ? quoteString(symbol.name) : symbol.name);
}

std::string constantText(const Value& constant) {
  if (constant.is(Op::WideConst)) {
    auto [low, high] = constant.wideBits();
    return constant.type == f80 ? fmt::format("0xK{:04X}{:016X}", high & 0xFFFF, low)
                                : fmt::format("0xL{:016X}{:016X}", low, high);
  }
  Type element = constant.type.scalar();
  std::string scalar = scalarText(element, constant.bits());
  return constant.type.isVector() ? fmt::format("splat ({} {})", typeName(element), scalar) : scalar;
}

}  // namespace ir::llvm
