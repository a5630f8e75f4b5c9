#pragma once

#include <map>
#include <string>

#include "midend/ir/function.h"
#include "support/text_reader.h"

/// How LLVM writes the small things.
namespace ir::llvm {

using support::quoteString;

std::string typeName(Type type);
/// `void`, one type, or a struct of several.
std::string resultsName(std::span<const Type> results);
/// The type with any attribute that says how it is passed.
std::string parameterName(const Parameter& parameter);
/// The type as it ends the name of an intrinsic: `v4i32`.
std::string suffixOf(Type type);

std::string symbolName(const Symbol& symbol);
/// Of a Const or a WideConst, without its type.
std::string constantText(const Value& constant);

/// The declaration of each intrinsic that has been called, by its name.
using Intrinsics = std::map<std::string, std::string>;

/// The blocks of a function, between its braces.
std::string printBody(const Function& function, Intrinsics& intrinsics);

/// The part of a call that stands for inline assembly: `asm sideeffect "..." , "..."`.
std::string assemblyCallee(const InlineAssembly& record, std::string_view target);

}  // namespace ir::llvm
