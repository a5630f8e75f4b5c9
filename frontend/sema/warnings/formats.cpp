#include "frontend/sema/warnings/formats.h"

#include <fmt/core.h>

namespace frontend {
namespace {

/// What one conversion takes.
struct Wanted {
  enum class Kind : uint8_t { Integer, Floating, Pointer };

  Kind kind;
  uint64_t size = 0;
  bool isIndirect = false;  ///< A pointer to that.

  bool isMetBy(const Type* type) const {
    if (isIndirect && !type->isPointer()) return false;
    if (isIndirect) type = type->element;
    if (kind == Kind::Pointer || (isIndirect && type->isVoid())) return type->isPointer() || type->isVoid();
    return (kind == Kind::Integer ? type->isInteger() : type->isFloating()) && type->size() == size;
  }

  std::string describe() const {
    std::string_view what = "a pointer";
    if (kind == Kind::Floating) what = size == 4 ? "a float" : size == 8 ? "a double" : "a long double";
    if (kind == Kind::Integer) what = size == 1 ? "a char" : size == 2 ? "a short" : size == 4 ? "an int" : "a long";
    return fmt::format("{}{}", isIndirect ? "a pointer to " : "", what);
  }
};

uint64_t integerSize(std::string_view length) {
  if (length.empty()) return 4;
  if (length.starts_with('h')) return length == "h" ? 2 : 1;
  return 8;
}

class FormatChecker {
 public:
  FormatChecker(const Expr& call, FormatUse use, const Expr& format, Reporter& reporter)
      : reporter_(reporter),
        position_(format.position),
        isScan_(use.kind == FormatUse::Kind::Scan),
        rest_(format.text.substr(0, format.text.find('\0'))),
        values_(call.arguments.subspan(std::min<size_t>(use.firstValue - 1, call.arguments.size()))) {}

  void check() {
    for (size_t at = rest_.find('%'); at != std::string_view::npos; at = rest_.find('%')) {
      rest_.remove_prefix(at);
      if (!checkConversion()) return;
    }
    if (!values_.empty()) warn(values_.front()->position, "the format has no conversion for this argument");
  }

 private:
  void warn(Position position, const std::string& message) {
    reporter_.warning(support::Warning::Format, position, message);
  }

  std::string_view takeAny(std::string_view letters) {
    std::string_view taken = rest_.substr(0, rest_.find_first_not_of(letters));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  /// These say whether the rest of the format can still be matched with the arguments.
  bool checkConversion() {
    std::string_view whole = rest_;
    rest_.remove_prefix(1);
    std::string_view options = takeAny(isScan_ ? "*'0123456789$m" : "-+ #0'I123456789.*$");
    std::string_view length = takeAny("hlLqjzZt");
    char letter = rest_.empty() ? '\0' : rest_.front();
    size_t end = letter == '[' ? rest_.find(']', rest_.starts_with("[^") ? 3 : 2) : 0;
    rest_.remove_prefix(std::min(end == std::string_view::npos ? end : end + 1, rest_.size()));
    spelling_ = whole.substr(0, whole.size() - rest_.size());

    auto has = [&](char option) { return options.find(option) != std::string_view::npos; };
    if (has('$')) return false;
    for (char option : options) {
      if (option == '*' && !isScan_ && !take({Wanted::Kind::Integer, 4})) return false;
    }
    if (letter == '%' || (letter == 'm' && !isScan_) || (isScan_ && has('*'))) return true;
    std::optional<Wanted> wanted = has('m') ? Wanted{Wanted::Kind::Pointer, 0, true} : wantedBy(letter, length);
    if (!wanted) warn(position_, fmt::format("{:?} is not a conversion; a percent sign is written %%", spelling_));
    return wanted && take(*wanted);
  }

  std::optional<Wanted> wantedBy(char letter, std::string_view length) const {
    using enum Wanted::Kind;
    auto isOneOf = [&](std::string_view letters) { return letters.find(letter) != std::string_view::npos; };
    uint64_t characterSize = length == "l" || isOneOf("CS") ? 4 : 1;
    if (isOneOf("diouxXbB") && !isScan_) return Wanted{Integer, std::max<uint64_t>(integerSize(length), 4)};
    if (isOneOf("diouxXbn")) return Wanted{Integer, integerSize(length), true};
    if (isOneOf("aAeEfFgG")) {
      uint64_t size = length == "l" || !isScan_ ? 8 : 4;
      return Wanted{Floating, length == "L" || length == "ll" ? 16 : size, isScan_};
    }
    if (isOneOf("cC") && !isScan_) return Wanted{Integer, 4};
    if (isOneOf(isScan_ ? "cCsS[" : "sS")) return Wanted{Integer, characterSize, true};
    return letter == 'p' ? std::optional(Wanted{Pointer, 0, isScan_}) : std::nullopt;
  }

  bool take(const Wanted& wanted) {
    if (values_.empty()) {
      warn(position_, fmt::format("'{}' needs {}, but there are no more arguments", spelling_, wanted.describe()));
      return false;
    }
    const Expr& value = *values_.front();
    values_ = values_.subspan(1);
    if (wanted.isMetBy(value.type)) return true;
    const Expr& written = value.kind == ExprKind::Convert ? *value.left : value;
    warn(value.position, fmt::format("'{}' needs {}, but this is '{}'", spelling_, wanted.describe(),
                                     spell(written.type->unqualified)));
    return true;
  }

  Reporter& reporter_;
  Position position_;
  bool isScan_;
  std::string_view rest_;
  std::string_view spelling_;
  std::span<Expr*> values_;
};

}  // namespace

void checkFormat(const Expr& call, FormatUse use, Reporter& reporter) {
  if (use.format == 0 || use.format > call.arguments.size() || use.firstValue == 0) return;
  const Expr& format = withoutConversions(*call.arguments[use.format - 1]);
  if (format.kind == ExprKind::String && format.type->element->size() == 1) {
    FormatChecker(call, use, format, reporter).check();
  }
}

}  // namespace frontend
