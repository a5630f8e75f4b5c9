// All of a module but its function bodies.

#include "midend/llvm/print_llvm.h"

#include <fmt/core.h>

#include <algorithm>

#include "midend/ir/module.h"
#include "midend/llvm/spelling.h"

namespace ir {
namespace {

using namespace llvm;

std::string linkageOf(const Symbol& symbol) {
  bool isHere = symbol.isDefined() || symbol.aliasOf;
  std::string words;
  if (symbol.isInternal() && isHere) return "internal ";
  if (symbol.linkage == Linkage::Weak) words = isHere ? "weak " : "extern_weak ";
  if (symbol.linkage == Linkage::Common) words = "common ";
  if (words.empty() && !isHere && !symbol.isFunction) words = "external ";
  if (symbol.visibility == Visibility::Hidden) words += "hidden ";
  if (symbol.visibility == Visibility::Protected) words += "protected ";
  return words;
}

/// A packed struct of the variable's chunks and the zeros between them, or just the one piece.
std::string contentsOf(const Variable& variable) {
  std::vector<std::pair<std::string, std::string>> pieces;
  int64_t done = 0;
  auto skipTo = [&](int64_t offset) {
    if (offset > done || variable.size == 0) {
      pieces.emplace_back(fmt::format("[{} x i8]", offset - done), "zeroinitializer");
    }
  };
  for (const DataChunk& chunk : variable.data) {
    skipTo(chunk.offset);
    if (chunk.target) {
      std::string name = symbolName(*chunk.target);
      pieces.emplace_back(
          "ptr", chunk.addend == 0 ? name : fmt::format("getelementptr (i8, ptr {}, i64 {})", name, chunk.addend));
    } else {
      pieces.emplace_back(fmt::format("[{} x i8]", chunk.size()), 'c' + quoteString(chunk.bytes));
    }
    done = chunk.offset + chunk.size();
  }
  skipTo(variable.size);
  std::string types;
  std::string values;
  for (const auto& [type, value] : pieces) {
    types += fmt::format("{}{}", types.empty() ? "" : ", ", type);
    values += fmt::format("{}{} {}", values.empty() ? "" : ", ", type, value);
  }
  return pieces.size() == 1 ? values : fmt::format("<{{ {} }}> <{{ {} }}>", types, values);
}

std::string printAlias(const Symbol& alias) {
  return fmt::format("{} = {}{}alias {}, ptr {}\n", symbolName(alias), linkageOf(alias),
                     alias.isThreadLocal ? "thread_local " : "", alias.isFunction ? "void ()" : "i8",
                     symbolName(*alias.aliasOf));
}

std::string printVariable(const Variable& variable) {
  if (variable.aliasOf) return printAlias(variable);
  return fmt::format("{} = {}{}{} {}{}, align {}\n", symbolName(variable), linkageOf(variable),
                     variable.isThreadLocal ? "thread_local " : "", variable.isConstant ? "constant" : "global",
                     variable.hasDefinition ? contentsOf(variable) : fmt::format("[{} x i8]", variable.size),
                     variable.section.empty() ? "" : ", section " + quoteString(variable.section), variable.alignment);
}

/// LLVM would take a function of the program's own for the C library's of that name, and SysY has no C library.
std::string attributesOf(const Function& function) {
  std::string words;
  if (function.effects.returnsTwice) words += " returns_twice";
  if (function.isNeverInlined) words += " noinline";
  if (function.isAlwaysInlined) words += " alwaysinline";
  if (!function.hasBody()) return words;
  words += " nobuiltin uwtable";
  if (function.module.options.avoidsLibraryCalls) words += " \"no-builtins\"";
  if (!function.section.empty()) words += " section " + quoteString(function.section);
  return function.alignment > 1 ? fmt::format("{} align {}", words, function.alignment) : words;
}

std::string printFunction(const Function& function, Intrinsics& intrinsics) {
  if (function.aliasOf) return printAlias(function);
  const Signature& signature = function.signature();
  std::string list;
  for (size_t index = 0; index < signature.parameters.size(); ++index) {
    list += (index > 0 ? ", " : "") + parameterName(signature.parameters[index]);
    if (function.hasBody()) list += fmt::format(" %a{}", index);
  }
  if (signature.isVariadic) list += list.empty() ? "..." : ", ...";
  std::string heading = fmt::format("{}{} {}({}){}", linkageOf(function), resultsName(signature.results),
                                    symbolName(function), list, attributesOf(function));
  if (!function.hasBody()) return fmt::format("declare {}\n", heading);
  return fmt::format("\ndefine {} {{\n{}}}\n", heading, printBody(function, intrinsics));
}

std::string printList(std::string_view name, std::string_view type, const std::vector<std::string>& items) {
  if (items.empty()) return "";
  std::string list;
  for (const std::string& item : items) list += fmt::format("{}{} {}", list.empty() ? "" : ", ", type, item);
  return fmt::format("@llvm.{} = appending global [{} x {}] [{}]{}\n", name, items.size(), type, list,
                     name == "used" ? ", section \"llvm.metadata\"" : "");
}

/// What runs before and after `main`, and what must not be dropped.
std::string printSpecialLists(const Module& module) {
  std::vector<std::string> constructors;
  std::vector<std::string> destructors;
  std::vector<std::string> kept;
  for (const Function* function : module.functions()) {
    auto entry = [&](uint16_t priority) {
      return fmt::format("{{ i32 {}, ptr {}, ptr null }}", priority, symbolName(*function));
    };
    if (function->constructorPriority) constructors.push_back(entry(*function->constructorPriority));
    if (function->destructorPriority) destructors.push_back(entry(*function->destructorPriority));
    if (function->isKept) kept.push_back(symbolName(*function));
  }
  for (const Variable* variable : module.variables()) {
    if (variable->isKept) kept.push_back(symbolName(*variable));
  }
  return printList("global_ctors", "{ i32, ptr, ptr }", constructors) +
         printList("global_dtors", "{ i32, ptr, ptr }", destructors) + printList("used", "ptr", kept);
}

}  // namespace

std::string printLlvm(const Module& module) {
  std::string text;
  if (!module.files.empty()) text += fmt::format("source_filename = {}\n", quoteString(module.files.front()));
  if (!module.target.empty()) {
    std::string_view vendor = module.target == "x86_64" ? "pc" : "unknown";
    text += fmt::format("target triple = \"{}-{}-linux-gnu\"\n", module.target, vendor);
  }
  for (const std::string& assembly : module.assembly) text += fmt::format("module asm {}\n", quoteString(assembly));
  text += '\n';
  for (const Variable* variable : module.variables()) text += printVariable(*variable);
  text += printSpecialLists(module);
  Intrinsics intrinsics;
  for (bool withBodies : {false, true}) {
    for (const Function* function : module.functions()) {
      if (function->hasBody() == withBodies) text += printFunction(*function, intrinsics);
    }
  }
  if (!intrinsics.empty()) text += '\n';
  for (const auto& [name, declaration] : intrinsics) text += declaration + '\n';
  return text;
}

}  // namespace ir
