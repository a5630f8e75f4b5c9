#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace support {
enum class Severity : uint8_t;
enum class Warning : uint8_t;
struct WarningRow;

/// Which warnings are shown and which are errors. As in gcc, a warning's own name overrules its group, and a group
/// overrules -Wall, in whatever order they come.
class WarningSettings {
 public:
  bool hideAll = false;         ///< -w
  bool pedanticErrors = false;  ///< -pedantic-errors
  bool permissive = false;      ///< -fpermissive
  bool isC89 = false;

  /// Obeys what follows `-W`, such as `all`, `no-unused` or `error=format`. Returns false if gcc has no such name.
  bool apply(std::string_view flag);

  /// Nothing if the warning is hidden. In a system header, only what is an error by default is shown.
  std::optional<Severity> severityOf(Warning warning, bool inSystemHeader) const;

  /// The message with the warning's name after it, as in `[-Wformat]` or `[-Werror=format]`.
  std::string named(Warning warning, Severity severity, std::string_view message) const;

 private:
  /// What the user said about each name.
  using Choices = std::map<std::string, bool, std::less<>>;

  static std::optional<bool> choiceFor(const Choices& choices, const WarningRow& row);
  bool isOn(std::string_view name) const;
  bool isEnabled(const WarningRow& row) const;
  bool isErrorByDefault(const WarningRow& row) const;

  Choices enabled_;
  Choices errors_;
  bool allAreErrors_ = false;
};

/// The settings as `#pragma GCC diagnostic` changes them along a file.
class DiagnosticPragmas {
 public:
  explicit DiagnosticPragmas(const WarningSettings& start) : start_(start), current_(start) {}

  /// `text` is `push`, `pop`, or `ignored`, `warning` or `error` and a quoted flag. Returns what is wrong, if anything.
  std::optional<std::string> apply(std::string_view text);

  const WarningSettings& current() const { return current_; }

 private:
  WarningSettings start_;
  WarningSettings current_;
  std::vector<WarningSettings> pushed_;
};

}  // namespace support
