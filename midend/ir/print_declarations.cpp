// Prints all of a module but its function bodies.
#include <fmt/core.h>

#include "midend/ir/debug_text.h"
#include "midend/ir/module.h"
#include "midend/ir/text.h"
#include "midend/ir/text_syntax.h"
#include "support/text_reader.h"

namespace ir {
namespace {

using support::quoteName;
using support::quoteString;

std::string printMemorySet(const MemorySet& set) {
  std::string list;
  if (set.anything) addItem(list, "anything");
  if (set.arguments) addItem(list, "arguments");
  for (const Variable* variable : set.variables) addItem(list, '@' + quoteName(variable->name));
  return list;
}

std::string printEffects(const Effects& effects) {
  if (effects == Effects()) return "";
  std::string list;
  if (!effects.reads.isEmpty()) addItem(list, "reads(" + printMemorySet(effects.reads) + ')');
  if (!effects.writes.isEmpty()) addItem(list, "writes(" + printMemorySet(effects.writes) + ')');
  for (const Flag<Effects>& flag : effectFlags) {
    if (effects.*flag.member) addItem(list, flag.word);
  }
  return " effects(" + list + ')';
}

std::string printRange(Range range) {
  return range == Range() ? "" : fmt::format(" range({}, {})", range.min, range.max);
}

std::string printParameterFacts(const ParameterFacts& facts) {
  std::string text = printRange(facts.range) + (facts.isRestrict ? " restrict" : "");
  if (facts.isDistinct) text += " distinct";
  if (!facts.isKnown) return text;
  std::string list;
  for (const Variable* variable : facts.variables) addItem(list, '@' + quoteName(variable->name));
  for (uint32_t slot : facts.slots) addItem(list, std::to_string(slot));
  return text + " within(" + list + ')';
}

std::string printSymbolAttributes(const Symbol& symbol) {
  std::string text = printChoice(linkageNames, symbol.linkage) + printChoice(visibilityNames, symbol.visibility) +
                     printFlags(symbolFlags, symbol);
  if (!symbol.section.empty()) text += " section " + quoteString(symbol.section);
  if (symbol.aliasOf) text += " alias @" + quoteName(symbol.aliasOf->name);
  return text;
}

std::string printFunctionAttributes(const Function& function) {
  std::string text = printSymbolAttributes(function) + printFlags(functionFlags, function);
  if (function.alignment > 1) text += fmt::format(" align {}", function.alignment);
  if (function.constructorPriority) text += fmt::format(" constructor {}", *function.constructorPriority);
  if (function.destructorPriority) text += fmt::format(" destructor {}", *function.destructorPriority);
  return text;
}

std::string printThreads(const CodeOptions& options) {
  if (options.threads == 1 && options.threadThreshold == CodeOptions::defaultThreadThreshold) return "";
  return fmt::format(" threads {} threshold {}", options.threads, options.threadThreshold);
}

std::string printVariable(const Variable& variable) {
  std::string text =
      fmt::format("variable @{} size {} align {}", quoteName(variable.name), variable.size, variable.alignment);
  text += printSymbolAttributes(variable);
  if (!variable.hasDefinition) text += " extern";
  if (variable.isConstant) text += " constant";
  if (variable.isUnshared) text += " unshared";
  text += '\n';
  for (const DataChunk& chunk : variable.data) {
    std::string contents =
        chunk.target ? fmt::format("@{} + {}", quoteName(chunk.target->name), chunk.addend) : quoteString(chunk.bytes);
    text += fmt::format("  at {} {}\n", chunk.offset, contents);
  }
  return text;
}

}  // namespace

std::string printResults(const Signature& signature) {
  if (signature.results.empty()) return "void";
  std::string list;
  for (Type type : signature.results) addItem(list, toString(type));
  return signature.results.size() == 1 ? list : '{' + list + '}';
}

std::string printParameter(const Parameter& parameter) {
  std::string text = toString(parameter.type);
  std::string alignment = parameter.alignment > 8 ? fmt::format(" align {}", parameter.alignment) : "";
  text += parameter.passing == Passing::StackCopy ? fmt::format(" stack-copy({}{})", parameter.bytes, alignment)
                                                  : alignment;
  if (parameter.passing == Passing::ResultAddress) text += " result-address";
  return text;
}

std::string printHeading(const Function& function, bool nameParameters) {
  const Signature& signature = function.signature();
  std::string list;
  for (size_t i = 0; i < signature.parameters.size(); ++i) {
    addItem(list, printParameter(signature.parameters[i]) + printParameterFacts(function.parameterFacts[i]));
    if (nameParameters) list += fmt::format(" %{}", i);
  }
  if (signature.isVariadic) addItem(list, "...");
  return fmt::format(
      "{} @{}({}){}{}{}", printResults(signature), quoteName(function.name), list, printFunctionAttributes(function),
      printRange(function.resultRange) + printEffects(function.effects), printLocation(function.location));
}

std::string printDeclarations(const Module& module, bool includeDefinedFunctions) {
  std::string text;
  if (!module.target.empty()) text += fmt::format("target {}\n", quoteName(module.target));
  if (!module.march.empty()) text += fmt::format("march {}\n", quoteName(module.march));
  if (module.sysy) text += "sysy\n";
  if (module.options != CodeOptions()) {
    text += "options" + printFlags(optionFlags, module.options) +
            printChoice(stackProtectorNames, module.options.stackProtector) + printThreads(module.options) + '\n';
  }
  for (const std::string& lines : module.assembly) text += fmt::format("assembly {}\n", quoteString(lines));
  for (const std::string& file : module.files) text += fmt::format("file {}\n", quoteString(file));
  if (module.debug) text += printDebugInfo(*module.debug);
  for (const Variable* variable : module.variables()) text += printVariable(*variable);
  for (const Function* function : module.functions()) {
    if (includeDefinedFunctions || !function->hasBody()) text += "declare " + printHeading(*function, false) + '\n';
  }
  return text;
}

std::string printLocation(support::Location location) {
  if (location == support::Location()) return "";
  std::string text = fmt::format(" !{}:{}", location.line, location.column);
  if (location.file != 0 || location.point != 0) text += fmt::format(":{}", location.file);
  if (location.point != 0) text += fmt::format(":{}", location.point);
  return text;
}

}  // namespace ir
