#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "support/location.h"

namespace support {
class Diagnostics;
class TextReader;
}  // namespace support

/// The IR's text form, described in docs/ir.md. Printing and parsing lose nothing.
namespace ir {
class Function;
class Module;
struct InlineAssembly;

std::string printModule(const Module& module);
std::string printFunction(const Function& function);

/// Parses and verifies. Reports a located error and throws support::ReportedError if the text is malformed.
std::unique_ptr<Module> parseModule(std::string_view fileName, std::string_view text,
                                    support::Diagnostics& diagnostics);

// The machine IR's text form starts with the same declarations, and writes locations the same way.

/// The module's settings and variables, and a `declare` line for each function: all of them, or those with no body.
std::string printDeclarations(const Module& module, bool includeDefinedFunctions);
/// Reads what printDeclarations writes, up to the first line that starts with any other word.
void parseDeclarations(support::TextReader& reader, Module& module);

/// `[volatile] "TEXT" (OPERAND, ...) [clobbers("NAME", ...)] [memory]`.
std::string printAssembly(const InlineAssembly& record);
InlineAssembly parseAssembly(support::TextReader& reader);

/// ` !LINE:COLUMN`, then `:FILE` and `:POINT` as needed; or nothing for no location.
std::string printLocation(support::Location location);
support::Location parseLocation(support::TextReader& reader, const Module& module);

}  // namespace ir
