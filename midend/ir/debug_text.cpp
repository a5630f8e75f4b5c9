#include "midend/ir/debug_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "midend/ir/module.h"
#include "midend/ir/text.h"
#include "support/text_reader.h"

namespace ir {
namespace {

using support::quoteString;
using support::TextReader;

constexpr auto typeKinds = std::to_array<std::string_view>(
    {"void", "bool", "signed", "unsigned", "float", "complex", "pointer", "const", "volatile", "atomic", "typedef",
     "array", "struct", "union", "enum", "incomplete", "function"});
constexpr auto variableKinds = std::to_array<std::string_view>({"local", "parameter", "static", "constant"});
constexpr int64_t maxBytes = int64_t{1} << 40;

std::string flag(bool isSet, std::string_view word) {
  return isSet ? fmt::format(" {}", word) : "";
}

std::string printValue(const DebugValue& value, const DebugValueSyntax& syntax) {
  if (!value) return "none";
  if (value.kind == DebugValue::Kind::Constant) return std::to_string(value.addend);
  return value.addend == 0 ? syntax.print(value) : fmt::format("{} + {}", syntax.print(value), value.addend);
}

DebugValue parseValue(TextReader& reader, const DebugValueSyntax& syntax) {
  if (reader.accept("none")) return {};
  if (reader.atNumber()) return DebugValue::constant(reader.integer());
  DebugValue value = syntax.parse(reader);
  if (reader.accept("+")) value.addend = reader.integer();
  return value;
}

/// `WORD NUMBER`, with the number below `count`.
uint32_t parseField(TextReader& reader, std::string_view word, size_t count) {
  reader.expect(word);
  return parseIndex(reader, count);
}

/// Whether the line is `WORD NUMBER`, for the next entry of a table that has `count`.
bool acceptEntry(TextReader& reader, std::string_view word, size_t count) {
  if (!reader.accept(word)) return false;
  reader.expect(std::to_string(count));
  return true;
}

size_t parseKind(TextReader& reader, std::span<const std::string_view> names) {
  auto found = std::ranges::find(names, reader.peek());
  if (found == names.end()) reader.failExpecting(fmt::format("a kind, such as '{}'", names.back()));
  reader.take();
  return found - names.begin();
}

/// Only a member may name a later type, so that no type is made from itself. `lastNamed` is the highest so named.
DebugType parseDebugType(TextReader& reader, size_t index, uint32_t& lastNamed) {
  DebugType type{static_cast<DebugType::Kind>(parseKind(reader, typeKinds)), reader.string()};
  reader.expect("size");
  type.size = reader.integer(0, INT64_MAX);
  type.element = parseField(reader, "of", index);
  while (reader.accept(",")) {
    DebugMember member{reader.string()};
    member.type = parseField(reader, "type", UINT32_MAX);
    reader.expect("at");
    member.offset = reader.integer(type.kind == DebugType::Kind::Enum ? INT64_MIN : 0, INT64_MAX);
    if (reader.accept("bits")) {
      member.bitSize = static_cast<uint32_t>(reader.integer(1, UINT8_MAX));
      member.bitOffset = parseField(reader, "from", UINT32_MAX);
    }
    lastNamed = std::max(lastNamed, member.type);
    type.members.push_back(std::move(member));
  }
  return type;
}

DebugVariable parseDebugVariable(TextReader& reader, const Module& module) {
  DebugVariable variable;
  variable.kind = static_cast<DebugVariable::Kind>(parseKind(reader, variableKinds));
  variable.name = reader.string();
  variable.type = parseField(reader, "type", module.debug->types.size());
  variable.scope = parseField(reader, "in", module.debug->scopes.size());
  if (variable.kind == DebugVariable::Kind::Static) variable.symbol = reader.string();
  if (variable.kind == DebugVariable::Kind::Constant) variable.bits = reader.integer();
  variable.isShared = reader.accept("shared");
  variable.isStale = reader.accept("stale");
  variable.location = parseLocation(reader, module);
  return variable;
}

DebugPoint parsePoint(TextReader& reader, const DebugInfo& info, const DebugValueSyntax& syntax,
                      const DebugRecords& records) {
  DebugPoint point;
  point.scope = parseField(reader, "in", info.scopes.size());
  point.inlining = parseField(reader, "inlining", records.inlinings.size());
  point.isStop = reader.accept("stop");
  while (reader.accept(",")) {
    uint32_t part = parseIndex(reader, records.parts.size());
    reader.expect("=");
    point.bindings.push_back({part, parseValue(reader, syntax)});
  }
  return point;
}

}  // namespace

uint32_t parseIndex(TextReader& reader, size_t count) {
  return static_cast<uint32_t>(reader.integer(0, static_cast<int64_t>(count) - 1));
}

std::string printDebugInfo(const DebugInfo& info) {
  std::string text =
      fmt::format("debug folder {}{}{}\n", quoteString(info.folder), flag(info.areSharedLocalsStale, "stale-locals"),
                  flag(info.areSharedStaticsStale, "stale-statics"));
  for (size_t index = 1; index < info.types.size(); ++index) {
    const DebugType& type = info.types[index];
    text += fmt::format("debug type {} {} {} size {} of {}", index, typeKinds[static_cast<size_t>(type.kind)],
                        quoteString(type.name), type.size, type.element);
    for (const DebugMember& member : type.members) {
      text +=
          fmt::format(", {} type {} at {}", quoteString(member.name), member.type, static_cast<int64_t>(member.offset));
      if (member.bitSize != 0) text += fmt::format(" bits {} from {}", member.bitSize, member.bitOffset);
    }
    text += '\n';
  }
  for (size_t index = 1; index < info.scopes.size(); ++index) {
    const DebugScope& scope = info.scopes[index];
    text += fmt::format("debug scope {} in {} {} type {}{}\n", index, scope.parent, quoteString(scope.name),
                        scope.resultType, printLocation(scope.location));
  }
  for (size_t index = 0; index < info.variables.size(); ++index) {
    const DebugVariable& variable = info.variables[index];
    text +=
        fmt::format("debug variable {} {} {} type {} in {}", index, variableKinds[static_cast<size_t>(variable.kind)],
                    quoteString(variable.name), variable.type, variable.scope);
    if (variable.kind == DebugVariable::Kind::Static) text += ' ' + quoteString(variable.symbol);
    if (variable.kind == DebugVariable::Kind::Constant) text += fmt::format(" {}", variable.bits);
    text +=
        flag(variable.isShared, "shared") + flag(variable.isStale, "stale") + printLocation(variable.location) + '\n';
  }
  for (const std::string& symbol : info.staleSymbols) text += fmt::format("debug stale {}\n", quoteString(symbol));
  return text;
}

void parseDebugInfo(TextReader& reader, Module& module) {
  size_t start = reader.offset();
  if (module.debug) reader.fail("the module's 'debug' lines must stand together");
  module.debug = std::make_unique<DebugInfo>();
  DebugInfo& info = *module.debug;
  uint32_t lastNamedType = 0;
  while (reader.accept("debug")) {
    if (reader.accept("folder")) {
      info.folder = reader.string();
      info.areSharedLocalsStale = reader.accept("stale-locals");
      info.areSharedStaticsStale = reader.accept("stale-statics");
    } else if (acceptEntry(reader, "type", info.types.size())) {
      info.types.push_back(parseDebugType(reader, info.types.size(), lastNamedType));
    } else if (acceptEntry(reader, "scope", info.scopes.size())) {
      info.scopes.push_back({parseField(reader, "in", info.scopes.size()), reader.string(),
                             parseField(reader, "type", info.types.size()), parseLocation(reader, module)});
    } else if (acceptEntry(reader, "variable", info.variables.size())) {
      info.variables.push_back(parseDebugVariable(reader, module));
    } else if (reader.accept("stale")) {
      info.staleSymbols.insert(reader.string());
    } else {
      reader.failExpecting("'folder', 'type', 'scope', 'variable' or 'stale'");
    }
    reader.expectLineEnd();
  }
  if (lastNamedType >= info.types.size()) reader.failAt(start, fmt::format("there is no debug type {}", lastNamedType));
}

std::string printDebugRecords(const DebugRecords& records, const DebugValueSyntax& syntax) {
  std::string text = fmt::format("  debug scope {}\n", records.scope);
  for (size_t index = 1; index < records.inlinings.size(); ++index) {
    const Inlining& inlining = records.inlinings[index];
    text += fmt::format("  debug inlining {} from {} in {}{}\n", index, inlining.parent, inlining.scope,
                        printLocation(inlining.location));
  }
  for (size_t index = 0; index < records.parts.size(); ++index) {
    const DebugPart& part = records.parts[index];
    text += fmt::format("  debug part {} variable {} inlining {} at {} size {} home {}\n", index, part.variable,
                        part.inlining, part.offset, part.bytes, printValue(part.home, syntax));
  }
  for (size_t index = 1; index < records.points.size(); ++index) {
    const DebugPoint& point = records.points[index];
    text += fmt::format("  debug point {} in {} inlining {}{}", index, point.scope, point.inlining,
                        flag(point.isStop, "stop"));
    for (const DebugBinding& binding : point.bindings) {
      text += fmt::format(", {} = {}", binding.part, printValue(binding.value, syntax));
    }
    text += '\n';
  }
  return text;
}

void parseDebugRecords(TextReader& reader, const Module& module, const DebugValueSyntax& syntax,
                       DebugRecords& records) {
  if (!module.debug) reader.fail("the module has no 'debug' lines for this one to refer to");
  const DebugInfo& info = *module.debug;
  while (reader.accept("debug")) {
    size_t inlinings = records.inlinings.size();
    if (reader.accept("scope")) {
      records.scope = parseIndex(reader, info.scopes.size());
    } else if (acceptEntry(reader, "inlining", inlinings)) {
      records.inlinings.push_back({parseField(reader, "from", inlinings), parseField(reader, "in", info.scopes.size()),
                                   parseLocation(reader, module)});
    } else if (acceptEntry(reader, "part", records.parts.size())) {
      DebugPart part{parseField(reader, "variable", info.variables.size()), parseField(reader, "inlining", inlinings)};
      reader.expect("at");
      part.offset = reader.integer(0, maxBytes);
      reader.expect("size");
      part.bytes = reader.integer(0, maxBytes);
      reader.expect("home");
      part.home = parseValue(reader, syntax);
      records.parts.push_back(part);
    } else if (acceptEntry(reader, "point", records.points.size())) {
      records.add(parsePoint(reader, info, syntax, records));
    } else {
      reader.failExpecting("'scope', 'inlining', 'part' or 'point'");
    }
    reader.expectLineEnd();
  }
}

}  // namespace ir
