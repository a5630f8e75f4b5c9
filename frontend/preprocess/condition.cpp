#include "frontend/preprocess/condition.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "frontend/parse/unicode.h"
#include "frontend/preprocess/expander.h"
#include "frontend/preprocess/headers.h"
#include "frontend/preprocess/limits.h"
#include "frontend/preprocess/messages.h"

namespace frontend::preprocessor {
namespace {

constexpr unsigned valueBits = 64;

struct Value {
  uint64_t bits = 0;
  bool isUnsigned = false;

  bool isTrue() const { return bits != 0; }
  int64_t asSigned() const { return static_cast<int64_t>(bits); }
  bool isNegative() const { return !isUnsigned && asSigned() < 0; }
};

Value truth(bool holds) {
  return {holds ? 1U : 0U};
}

/// Ends the evaluation after an error.
struct Abandoned {};

/// How tightly a binary operator binds; 0 for any other token.
int precedenceOf(const Token& token) {
  constexpr std::pair<std::string_view, int> operators[] = {
      {",", 1},  {"?", 2}, {"||", 3}, {"&&", 4},  {"|", 5},   {"^", 6},  {"&", 7},  {"==", 8}, {"!=", 8}, {"<", 9},
      {"<=", 9}, {">", 9}, {">=", 9}, {"<<", 10}, {">>", 10}, {"+", 11}, {"-", 11}, {"*", 12}, {"/", 12}, {"%", 12}};
  for (auto [text, precedence] : operators) {
    if (token.is(text)) return precedence;
  }
  return 0;
}

/// A negative count shifts the other way, as in gcc.
Value shift(Value value, Value count, bool isLeft) {
  uint64_t distance = count.isNegative() ? -count.bits : count.bits;
  if (isLeft != count.isNegative()) return {distance < valueBits ? value.bits << distance : 0, value.isUnsigned};
  uint64_t fill = value.isNegative() ? UINT64_MAX : 0;
  return {distance < valueBits ? ((value.bits ^ fill) >> distance) ^ fill : fill, value.isUnsigned};
}

/// The divisor is not zero.
uint64_t divide(Value left, Value right, bool isUnsigned) {
  if (isUnsigned) return left.bits / right.bits;
  return right.asSigned() == -1 ? -left.bits : left.asSigned() / right.asSigned();
}

Value compute(std::string_view operation, Value left, Value right) {
  bool isUnsigned = left.isUnsigned || right.isUnsigned;
  auto isLess = [&](Value a, Value b) { return isUnsigned ? a.bits < b.bits : a.asSigned() < b.asSigned(); };
  if (operation == ",") return right;
  if (operation == "||") return truth(left.isTrue() || right.isTrue());
  if (operation == "&&") return truth(left.isTrue() && right.isTrue());
  if (operation == "==") return truth(left.bits == right.bits);
  if (operation == "!=") return truth(left.bits != right.bits);
  if (operation == "<") return truth(isLess(left, right));
  if (operation == ">") return truth(isLess(right, left));
  if (operation == "<=") return truth(!isLess(right, left));
  if (operation == ">=") return truth(!isLess(left, right));
  if (operation == "<<" || operation == ">>") return shift(left, right, operation == "<<");
  if (operation == "|") return {left.bits | right.bits, isUnsigned};
  if (operation == "^") return {left.bits ^ right.bits, isUnsigned};
  if (operation == "&") return {left.bits & right.bits, isUnsigned};
  if (operation == "+") return {left.bits + right.bits, isUnsigned};
  if (operation == "-") return {left.bits - right.bits, isUnsigned};
  if (operation == "*") return {left.bits * right.bits, isUnsigned};
  uint64_t quotient = right.isTrue() ? divide(left, right, isUnsigned) : 0;
  return {operation == "/" ? quotient : left.bits - quotient * right.bits, isUnsigned};
}

/// Takes up to `maxDigits` digits off the front of `text`.
uint32_t takeDigits(std::string_view& text, int base, size_t maxDigits) {
  uint32_t value = 0;
  const char* end = std::from_chars(text.data(), text.data() + std::min(maxDigits, text.size()), value, base).ptr;
  text.remove_prefix(end - text.data());
  return value;
}

/// Takes one character or escape off the front of `text`.
uint32_t takeCharacter(std::string_view& text) {
  auto takeByte = [&] {
    auto byte = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    return byte;
  };
  uint32_t first = takeByte();
  if (first != '\\') return first;
  if (text.front() >= '0' && text.front() <= '7') return takeDigits(text, 8, 3);
  unsigned char letter = takeByte();
  if (letter == 'x') return takeDigits(text, 16, text.size());
  if (letter == 'u' || letter == 'U') return takeDigits(text, 16, letter == 'u' ? 4 : 8);
  size_t named = std::string_view("abefnrtv").find(static_cast<char>(letter));
  return named != std::string_view::npos ? "\a\b\x1b\f\n\r\t\v"[named] : letter;
}

/// Of several characters in a row, the last counts.
uint32_t takeWideCharacter(std::string_view& text) {
  std::string_view plain = text.substr(0, text.find('\\'));
  std::u32string codes = fromUtf8(plain).value_or(U"");
  if (codes.empty()) return takeCharacter(text);
  text.remove_prefix(plain.size());
  return codes.back();
}

/// Parses by precedence climbing, and computes on the way.
class Evaluator {
 public:
  explicit Evaluator(const ConditionContext& context) : context_(context), expander_(context.expander) {}

  bool run() {
    advance();
    Value value = binary(1, true);
    if (!token_.isEnd()) fail(token_, fmt::format("expected an operator before '{}'", token_.text));
    return value.isTrue();
  }

 private:
  void advance() { token_ = expander_.next(); }

  [[noreturn]] void fail(const Token& token, std::string_view message) const {
    context_.messages.error(token.origin, message);
    throw Abandoned();
  }

  void expect(std::string_view text) {
    if (!token_.is(text)) fail(token_, fmt::format("expected '{}' in this condition", text));
    advance();
  }

  void nest() {
    if (++depth_ > limits::nesting) {
      fail(token_, fmt::format("this condition is nested more than {} deep", limits::nesting));
    }
  }

  /// An operand that `&&`, `||` or `?:` passes over is parsed, but not `isEvaluated`.
  Value binary(int lowestPrecedence, bool isEvaluated) {
    nest();
    Value left = unary(isEvaluated);
    while (precedenceOf(token_) >= lowestPrecedence) {
      Token operation = token_;
      advance();
      if (operation.is("?")) {
        left = choice(left.isTrue(), precedenceOf(operation), isEvaluated);
        continue;
      }
      if (operation.is(",") && isEvaluated) {
        context_.messages.warning(support::Warning::Pedantic, operation.origin, "ISO C forbids a comma in a condition");
      }
      bool isDecided = (operation.is("&&") && !left.isTrue()) || (operation.is("||") && left.isTrue());
      Value right = binary(precedenceOf(operation) + 1, isEvaluated && !isDecided);
      bool divides = operation.is("/") || operation.is("%");
      if (divides && isEvaluated && !right.isTrue()) fail(operation, "division by zero in this condition");
      left = compute(operation.text, left, right);
    }
    --depth_;
    return left;
  }

  Value choice(bool holds, int precedence, bool isEvaluated) {
    Value first = binary(1, isEvaluated && holds);
    expect(":");
    Value second = binary(precedence, isEvaluated && !holds);
    return {holds ? first.bits : second.bits, first.isUnsigned || second.isUnsigned};
  }

  Value unary(bool isEvaluated) {
    Token first = token_;
    if (first.is("(")) {
      advance();
      Value inner = binary(1, isEvaluated);
      expect(")");
      return inner;
    }
    if (!first.is("+") && !first.is("-") && !first.is("~") && !first.is("!")) {
      Value value = primary(isEvaluated);
      advance();
      return value;
    }
    advance();
    nest();
    Value value = unary(isEvaluated);
    --depth_;
    if (first.is("!")) return truth(!value.isTrue());
    return {first.is("-") ? -value.bits : first.is("~") ? ~value.bits : value.bits, value.isUnsigned};
  }

  Value primary(bool isEvaluated) {
    if (token_.kind == Kind::Number) return number();
    if (token_.kind == Kind::Character) return character();
    if (token_.is("defined")) return truth(isDefined());
    if (token_.is("__has_include") || token_.is("__has_include_next")) return truth(hasHeader());
    if (token_.isEnd()) fail(token_, "expected a value at the end of this condition");
    if (!token_.isIdentifier()) fail(token_, fmt::format("expected a value, but found '{}'", token_.text));
    if (isEvaluated) {
      context_.messages.warning(support::Warning::Undef, token_.origin,
                                fmt::format("'{}' is not a macro, and counts as 0", token_.text));
    }
    return {};
  }

  bool isDefined() {
    Token name = expander_.nextUnexpanded();
    bool hasParentheses = name.is("(");
    if (hasParentheses) name = expander_.nextUnexpanded();
    if (!name.isIdentifier()) fail(token_, "'defined' needs the name of a macro");
    if (hasParentheses && !expander_.nextUnexpanded().is(")")) fail(name, "expected ')' after this name");
    return context_.macros.find(name.text) != nullptr;
  }

  bool hasHeader() {
    Tokens operand;
    if (expander_.next().is("(")) {
      // In a name that is written out, as in <linux/types.h>, a word is no macro.
      bool isWrittenOut = false;
      for (Token token = expander_.next(); !token.isEnd() && !token.is(")");) {
        if (operand.empty()) isWrittenOut = token.origin.expansion == token_.origin.expansion;
        operand.push_back(token);
        token = isWrittenOut ? expander_.nextUnexpanded() : expander_.next();
      }
    }
    TokenSpan rest = operand;
    std::optional<HeaderName> name = takeHeaderName(rest);
    if (!name || !rest.empty()) fail(token_, fmt::format("'{}' needs (<FILE>) or (\"FILE\")", token_.text));
    return context_.hasHeader(*name, token_.is("__has_include_next"));
  }

  Value number() const {
    std::string text(token_.text);
    std::ranges::transform(text, text.begin(), [](unsigned char byte) { return std::tolower(byte); });
    int base = text.starts_with("0x") ? 16 : text.starts_with("0b") ? 2 : text.starts_with('0') ? 8 : 10;
    const char* digits = text.data() + (base == 16 || base == 2 ? 2 : 0);
    Value value;
    auto [end, problem] = std::from_chars(digits, text.data() + text.size(), value.bits, base);
    if (problem == std::errc::result_out_of_range) fail(token_, fmt::format("{} needs more than 64 bits", token_.text));

    constexpr std::string_view suffixes[] = {"", "u", "l", "ul", "lu", "ll", "ull", "llu"};
    std::string_view suffix = end;
    if (problem != std::errc() || std::ranges::count(suffixes, suffix) == 0) {
      fail(token_, fmt::format("'{}' is not an integer", token_.text));
    }
    value.isUnsigned = suffix.find('u') != std::string_view::npos || value.asSigned() < 0;
    return value;
  }

  Value character() const {
    char prefix = token_.text.front();
    bool isWide = prefix != '\'';
    std::string_view text = token_.text.substr(isWide ? 2 : 1);
    text.remove_suffix(1);
    if (text.empty()) fail(token_, "this character constant is empty");
    uint32_t code = 0;
    unsigned count = 0;
    for (; !text.empty(); ++count) {
      code = isWide ? takeWideCharacter(text) : code << 8 | (takeCharacter(text) & 0xFF);
    }
    bool isUnsigned = isWide ? prefix != 'L' || context_.hasUnsignedWchar : count == 1 && context_.hasUnsignedChar;
    if (isUnsigned) return {code, true};
    int64_t value = !isWide && count == 1 ? static_cast<int8_t>(code) : static_cast<int32_t>(code);
    return {static_cast<uint64_t>(value)};
  }

  const ConditionContext& context_;
  Expander& expander_;
  Token token_;
  unsigned depth_ = 0;
};

}  // namespace

bool evaluateCondition(const Token& directive, TokenSpan line, const ConditionContext& context) {
  Expander::Input input(context.expander, line, line.empty() ? directive.origin : line.back().origin);
  try {
    return Evaluator(context).run();
  } catch (const Abandoned&) {
    return false;
  }
}

}  // namespace frontend::preprocessor
