// Changes whole words and lines. Most changes to single bytes end at a syntax error; these mostly get past the reader,
// to the checks and passes behind it.

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t maxSize);

namespace {

struct Span {
  size_t start;
  size_t length;
};

bool isInWord(unsigned char c) {
  return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '.';
}

bool isInLine(unsigned char c) {
  return c != '\n';
}

class Mutator {
 public:
  Mutator(std::string& text, unsigned seed) : text_(text), random_(seed) {}

  void mutate() {
    switch (below(8)) {
      case 0: return replace(pick(isInLine), "");
      case 1: return replace({pick(isInLine).start, 0}, textOf(pick(isInLine)) + '\n');
      case 2: return replace(pickLike("0"), edgeNumber());
      default: {
        std::string word = textOf(pick(isInWord));
        return replace(pickLike(word), word);
      }
    }
  }

 private:
  size_t below(size_t count) { return random_() % count; }
  std::string textOf(Span span) const { return text_.substr(span.start, span.length); }
  void replace(Span span, std::string_view by) { text_.replace(span.start, span.length, by); }

  /// The run of such characters at or after a random place.
  Span pick(bool (*belongs)(unsigned char)) {
    auto inside = std::find_if(text_.begin() + below(text_.size()), text_.end(), belongs);
    auto first = std::find_if_not(std::make_reverse_iterator(inside), text_.rend(), belongs).base();
    auto last = std::find_if_not(inside, text_.end(), belongs);
    return {static_cast<size_t>(first - text_.begin()), static_cast<size_t>(last - first)};
  }

  /// A word that is probably a number if `model` is, and probably a name if it is not.
  Span pickLike(std::string_view model) {
    constexpr unsigned maxTries = 8;
    auto isNumber = [](std::string_view word) { return word.find_first_of("-0123456789") == 0; };
    Span word = pick(isInWord);
    for (unsigned i = 0; i < maxTries && isNumber(textOf(word)) != isNumber(model); ++i) word = pick(isInWord);
    return word;
  }

  /// A power of two, or one of its neighbours, of either sign.
  std::string edgeNumber() {
    uint64_t number = (uint64_t{1} << below(64)) + below(3) - 1;
    return std::to_string(static_cast<int64_t>(below(4) == 0 ? -number : number));
  }

  std::string& text_;
  std::mt19937 random_;
};

}  // namespace

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t maxSize, unsigned seed) {
  if (size == 0 || seed % 4 == 0) return LLVMFuzzerMutate(data, size, maxSize);
  std::string text(data, data + size);
  Mutator(text, seed).mutate();
  return text.copy(reinterpret_cast<char*>(data), maxSize);
}
