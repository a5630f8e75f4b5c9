#pragma once

#include <string>

#include "midend/ir/debug_info.h"

namespace support {
class TextReader;
}

/// The debug information in the text form of both IRs: lines that start with `debug`. Each table is in order, and
/// entries are named by their numbers.
namespace ir {
class Module;

std::string printDebugInfo(const DebugInfo& info);
/// Reads the module's `debug` lines, the first of which has been reached.
void parseDebugInfo(support::TextReader& reader, Module& module);

/// How one IR writes the values that only it has.
class DebugValueSyntax {
 public:
  virtual ~DebugValueSyntax() = default;
  /// Without the addend.
  virtual std::string print(const DebugValue& /*value*/) const { return "none"; }
  virtual DebugValue parse(support::TextReader& /*reader*/) const { return {}; }
};

std::string printDebugRecords(const DebugRecords& records, const DebugValueSyntax& syntax);
/// Reads the `debug` lines that end a function.
void parseDebugRecords(support::TextReader& reader, const Module& module, const DebugValueSyntax& syntax,
                       DebugRecords& records);

/// A number below `count`.
uint32_t parseIndex(support::TextReader& reader, size_t count);

}  // namespace ir
