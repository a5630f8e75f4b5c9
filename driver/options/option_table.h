#pragma once

#include <span>
#include <string>

#include "driver/options/options.h"

namespace driver {

/// The options so far, and the state that only matters while reading the command line.
struct ParsedOptions : Options {
  std::optional<bool> pic;  ///< Overrules what -shared implies.
  bool isShared = false;
  std::optional<bool> gnu89Inline;  ///< Overrules what -std implies.
  bool checksOnly = false;          ///< -fsyntax-only: nothing is written, whatever -o says.
};

/// One option: how it is spelled, what --help says about it, and what it does.
struct OptionRow {
  /// As --help shows it, such as "-o FILE", "--target=NAME" or "-W<name>". A value in square brackets is optional.
  const char* spelling;
  const char* help;  ///< Null hides the option, which is then for maintainers or another spelling.
  void (*apply)(ParsedOptions& options, const std::string& value);
};

struct OptionGroup {
  const char* title;
  std::span<const OptionRow> rows;
};

std::span<const OptionGroup> optionGroups();

}  // namespace driver
