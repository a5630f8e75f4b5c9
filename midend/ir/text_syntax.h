#pragma once

#include <array>
#include <string_view>

#include "midend/ir/function.h"
#include "support/text_reader.h"

/// What the files that print and parse the text form have in common.
namespace ir {

/// The type of a constant operand that is written without one.
inline Type impliedType(Op op, Type result) {
  return isBinary(op) || isUnary(op) || op == Op::Phi || op == Op::Select ? result : i32;
}

/// Whether the instruction is written with its immediate, after its operands.
constexpr bool showsImmediate(Op op) {
  return op == Op::Result || op == Op::Extract || op == Op::Insert || op == Op::Shuffle || isUnpacking(op) ||
         op == Op::LoadInterleaved || op == Op::Prefetch || op == Op::PrefetchForWrite;
}

constexpr std::array<std::string_view, 3> hintNames = {"", "likely", "unlikely"};
constexpr std::array<std::string_view, 6> orderingNames = {"",        "relaxed",         "acquire",
                                                           "release", "acquire-release", "sequential"};
constexpr std::array<std::string_view, 7> atomicOperationNames = {"exchange", "add", "sub", "and", "or", "xor", "nand"};
constexpr std::array<std::string_view, 4> linkageNames = {"internal", "", "weak", "common"};
constexpr std::array<std::string_view, 3> visibilityNames = {"", "hidden", "protected"};
constexpr std::array<std::string_view, 4> stackProtectorNames = {"", "stack-protector", "stack-protector-strong",
                                                                 "stack-protector-all"};

/// A space and the name of an enumerator, or nothing if its name is empty.
template <typename Enum>
std::string printChoice(std::span<const std::string_view> names, Enum choice) {
  std::string_view name = names[static_cast<size_t>(choice)];
  return name.empty() ? "" : ' ' + std::string(name);
}

/// If one of the names comes next, takes it and sets `choice`.
template <typename Enum>
bool acceptChoice(support::TextReader& reader, std::span<const std::string_view> names, Enum& choice) {
  for (size_t i = 0; i < names.size(); ++i) {
    if (names[i].empty() || !reader.accept(names[i])) continue;
    choice = static_cast<Enum>(i);
    return true;
  }
  return false;
}

/// A word that stands for one `bool` member being true.
template <typename Owner>
struct Flag {
  std::string_view word;
  bool Owner::*member;
};

constexpr auto optionFlags = std::to_array<Flag<CodeOptions>>({
    {"pic", &CodeOptions::isPic},
    {"frame-pointer", &CodeOptions::keepsFramePointer},
    {"function-sections", &CodeOptions::hasFunctionSections},
    {"data-sections", &CodeOptions::hasDataSections},
    {"no-builtin", &CodeOptions::avoidsLibraryCalls},
    {"whole-program", &CodeOptions::isWholeProgram},
});
constexpr auto symbolFlags = std::to_array<Flag<Symbol>>({
    {"thread-local", &Symbol::isThreadLocal},
    {"used", &Symbol::isKept},
});
constexpr auto functionFlags = std::to_array<Flag<Function>>({
    {"inline", &Function::hasInlineHint},
    {"no-inline", &Function::isNeverInlined},
    {"always-inline", &Function::isAlwaysInlined},
    {"cold", &Function::isCold},
    {"hot", &Function::isHot},
    {"threaded", &Function::isThreaded},
});
constexpr auto effectFlags = std::to_array<Flag<Effects>>({
    {"observable", &Effects::isObservable},
    {"may-not-return", &Effects::mayNotReturn},
    {"keeps-pointers", &Effects::keepsPointers},
    {"never-returns", &Effects::neverReturns},
    {"returns-twice", &Effects::returnsTwice},
    {"returns-fresh", &Effects::returnsFreshMemory},
});

template <typename Owner, size_t Count>
std::string printFlags(const std::array<Flag<Owner>, Count>& flags, const Owner& owner) {
  std::string text;
  for (const Flag<Owner>& flag : flags) {
    if (owner.*flag.member) text += ' ' + std::string(flag.word);
  }
  return text;
}

/// If one of the words comes next, takes it and sets its member.
template <typename Owner, size_t Count>
bool acceptFlag(support::TextReader& reader, const std::array<Flag<Owner>, Count>& flags, Owner& owner) {
  for (const Flag<Owner>& flag : flags) {
    if (!reader.accept(flag.word)) continue;
    owner.*flag.member = true;
    return true;
  }
  return false;
}

/// Appends to a list that has commas between its items.
inline void addItem(std::string& list, std::string_view item) {
  if (!list.empty()) list += ", ";
  list += item;
}

/// Calls `item` for each entry of `(A, B, ...)`.
template <typename ReadItem>
void parseList(support::TextReader& reader, ReadItem item) {
  reader.expect("(");
  if (reader.accept(")")) return;
  item();
  while (reader.accept(",")) item();
  reader.expect(")");
}

/// The number after `align`.
uint32_t parseAlignment(support::TextReader& reader, uint32_t max = maxAlignment);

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
