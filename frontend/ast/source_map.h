#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/ast/origins.h"

namespace frontend {

std::string_view withoutByteOrderMark(std::string_view text);

/// Turns positions into the file, line and column that the user wrote.
class SourceMap {
 public:
  /// `preprocessed` is the preprocessor's table for `text`. Without one, `text` is the file itself.
  SourceMap(std::string_view name, std::string_view text, const Origins* preprocessed = nullptr);
  SourceMap(const SourceMap&) = delete;
  SourceMap& operator=(const SourceMap&) = delete;

  std::string_view text() const { return text_; }
  const std::vector<std::string>& files() const { return origins_.files(); }

  /// For a .i file: says that the line after the one at `marker` is line `line` of `file`. `flags` is what follows
  /// the file's name in the marker, such as ` 1 3`. Markers must come in order.
  void addMarker(Position marker, std::string_view file, uint32_t line, std::string_view flags = {});

  /// What a macro made is located at the macro's name.
  support::Location locate(Position position) const { return origins_.locate(useAt(position)); }
  support::Place place(Position position) const { return origins_.place(useAt(position)); }
  bool isInSystemHeader(Position position) const { return origins_.isInSystemHeader(origins_.originOf(position)); }
  bool isSystemCode(Position position) const { return origins_.isSystemCode(origins_.originOf(position)); }
  bool isFromMacro(Position position) const { return origins_.originOf(position).expansion != 0; }

  /// Reports a message, with notes on the macros and the includes that led there.
  void report(support::Diagnostics& diagnostics, support::Severity severity, Position position,
              std::string_view message) const {
    origins_.report(diagnostics, severity, origins_.originOf(position), message);
  }

 private:
  Spot useAt(Position position) const { return origins_.useOf(origins_.originOf(position)); }

  std::string_view text_;
  Origins own_;
  const Origins& origins_;
};

}  // namespace frontend
