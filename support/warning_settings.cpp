#include "support/warning_settings.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/diagnostics.h"
#include "support/warnings.h"

namespace support {
namespace {

constexpr bool rowsAreInOrder() {
  return std::ranges::all_of(warningTable, [](const WarningRow& row) { return &rowOf(row.warning) == &row; });
}
static_assert(rowsAreInOrder(), "the warning table must follow the order of the enum");

/// The first words of the names of gcc's warnings: "missing" stands for -Wmissing-prototypes and all its like.
constexpr std::string_view gccFamilies =
    " abi absolute address aggregate aggressive all alloc alloca analyzer arith array attribute attributes bad bidi "
    "bool builtin c++ c11 c90 c99 calloc cannot cast char clobbered comment compare conversion coverage dangling date "
    "declaration deprecated designated disabled discarded div double duplicate duplicated empty endif enum expansion "
    "extra fatal flex float format frame free hardened if ignored implicit incompatible infinite init inline int "
    "invalid jump larger logical long lto main maybe memset misleading mismatched missing multistatement narrowing "
    "nested nonnull normalized null odr old openmp overflow overlength override packed padded parentheses pointer "
    "pragma psabi redundant restrict return scalar sequence shadow shift sign sizeof stack strict string stringop "
    "suggest switch sync system tautological traditional trampolines trivial type uninitialized unknown unreachable "
    "unsafe unsuffixed unused use useless varargs variadic vector vla volatile write xor zero ";

bool isKnown(std::string_view name) {
  auto isRow = [&](const WarningRow& row) { return row.name == name || row.group == name; };
  std::string family = fmt::format(" {} ", name.substr(0, name.find('-')));
  return !name.empty() && (std::ranges::any_of(warningTable, isRow) || gccFamilies.find(family) != std::string::npos);
}

bool removePrefix(std::string_view& text, std::string_view prefix) {
  bool found = text.starts_with(prefix);
  if (found) text.remove_prefix(prefix.size());
  return found;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

}  // namespace

bool WarningSettings::apply(std::string_view flag) {
  bool isWanted = !removePrefix(flag, "no-");
  if (flag == "error") {
    allAreErrors_ = isWanted;
    return true;
  }
  bool isAboutErrors = removePrefix(flag, "error=") || removePrefix(flag, "error-");
  bool isLevelZero = flag.ends_with("=0");
  std::string name(flag.empty() && !isAboutErrors ? "extra" : flag.substr(0, flag.find('=')));
  if (isAboutErrors) errors_[name] = isWanted;
  if (!isAboutErrors || isWanted) enabled_[name] = isWanted && !isLevelZero;
  return isKnown(name) || !isWanted;  // Nothing is lost by turning off a warning that does not exist.
}

std::optional<bool> WarningSettings::choiceFor(const Choices& choices, const WarningRow& row) {
  for (std::string_view name : {row.name, row.group}) {
    auto choice = choices.find(name);
    if (choice != choices.end()) return choice->second;
  }
  return std::nullopt;
}

bool WarningSettings::isOn(std::string_view name) const {
  auto choice = enabled_.find(name);
  return choice != enabled_.end() && choice->second;
}

bool WarningSettings::isEnabled(const WarningRow& row) const {
  if (std::optional<bool> choice = choiceFor(enabled_, row)) return *choice;
  bool isPedantic = pedanticErrors || isOn("pedantic");
  if (isPedantic && row.fault != Fault::Suspicious) return true;
  switch (row.shown) {
    case Shown::ByDefault: return true;
    case Shown::WithAll: return isOn("all") || isOn("extra");
    case Shown::WithExtra: return isOn("extra");
    case Shown::WithPedantic: return isPedantic;
    case Shown::OnRequest: break;
  }
  return false;
}

bool WarningSettings::isErrorByDefault(const WarningRow& row) const {
  return (row.fault == Fault::Permissive || row.fault == Fault::ValidOnlyC89) && !permissive && !isC89;
}

std::optional<Severity> WarningSettings::severityOf(Warning warning, bool inSystemHeader) const {
  const WarningRow& row = rowOf(warning);
  if (!isEnabled(row)) return std::nullopt;
  std::optional<bool> isError = choiceFor(errors_, row);
  if (isErrorByDefault(row) && isError.value_or(true)) return Severity::Error;
  if (inSystemHeader) return std::nullopt;
  bool isViolation = row.fault != Fault::Suspicious && !(row.fault == Fault::ValidOnlyC89 && isC89);
  if (pedanticErrors && isViolation && isError.value_or(true)) return Severity::Error;
  if (hideAll) return std::nullopt;
  return isError.value_or(allAreErrors_) ? Severity::Error : Severity::Warning;
}

std::string WarningSettings::named(Warning warning, Severity severity, std::string_view message) const {
  const WarningRow& row = rowOf(warning);
  bool isErrorAnyway = isErrorByDefault(row) || (pedanticErrors && row.fault != Fault::Suspicious);
  return fmt::format("{} [-W{}{}]", message, severity == Severity::Error && !isErrorAnyway ? "error=" : "", row.name);
}

std::optional<std::string> DiagnosticPragmas::apply(std::string_view text) {
  text = trimmed(text);
  if (text == "push") {
    pushed_.push_back(current_);
    return std::nullopt;
  }
  if (text == "pop") {
    current_ = pushed_.empty() ? start_ : pushed_.back();
    if (!pushed_.empty()) pushed_.pop_back();
    return std::nullopt;
  }
  std::string_view action = text.substr(0, text.find_first_of(" \t\""));
  std::string_view name = trimmed(text.substr(action.size()));
  if (action != "ignored" && action != "warning" && action != "error") {
    return "expected push, pop, ignored, warning or error after '#pragma GCC diagnostic'";
  }
  if (!removePrefix(name, "\"-W")) return fmt::format("expected a flag such as \"-Wformat\" after '{}'", action);
  name = name.substr(0, name.find('"'));
  if (!isKnown(name.substr(0, name.find('=')))) return fmt::format("there is no warning '-W{}'", name);

  current_.apply(fmt::format("{}{}", action == "ignored" ? "no-" : "", name));
  if (action != "ignored") current_.apply(fmt::format("{}error={}", action == "warning" ? "no-" : "", name));
  return std::nullopt;
}

}  // namespace support
