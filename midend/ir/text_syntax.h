#pragma once

#include <array>
#include <string_view>

#include "midend/ir/function.h"

namespace support {
class TextReader;
}

/// What the files that print and parse the text form have in common.
namespace ir {

/// The type of a constant operand that is written without one.
constexpr Type impliedType(Op op, Type result) {
  return isBinary(op) || isUnary(op) || op == Op::Phi || op == Op::Select ? result : i32;
}

/// Whether the instruction is written with its `number`.
constexpr bool showsNumber(Op op) {
  return op == Op::Result || op == Op::Extract || op == Op::Insert || op == Op::LoadInterleaved;
}

constexpr std::array<std::string_view, 3> hintNames = {"", "likely", "unlikely"};

/// `void`, `i32` or `{i64, f64}`.
std::string printResults(const Signature& signature);
std::vector<Type> parseResults(support::TextReader& reader);
/// The type, then `stack-copy(BYTES)` or `result-address`.
std::string printParameter(const Parameter& parameter);
Parameter parseParameter(support::TextReader& reader);
Type parseType(support::TextReader& reader);
Symbol* parseSymbol(support::TextReader& reader, const Module& module);

/// The line that opens a function, after `declare` or `function`. Parameters are named if it has a body.
std::string printHeading(const Function& function, bool nameParameters);

/// A function whose body is still to be read.
struct PendingBody {
  Function* function;
  std::vector<std::string_view> parameterNames;
  size_t offset;
};
/// Reads settings, variables and headings. With `bodies` it reads `function` too, skipping each body.
void parseTopLevel(support::TextReader& reader, Module& module, std::vector<PendingBody>* bodies);

}  // namespace ir
