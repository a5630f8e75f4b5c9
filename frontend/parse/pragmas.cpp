#include "frontend/parse/pragmas.h"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <charconv>

#include "frontend/parse/scanner.h"
#include "grammar/SinterLexer.h"

namespace frontend {
namespace {

using Lexer = grammar::SinterLexer;

/// These only give an optimiser advice or leave, or mark text for an editor.
constexpr auto harmless = std::to_array<std::string_view>(
    {"GCC optimize", "GCC target", "GCC push_options", "GCC pop_options", "GCC reset_options", "GCC ivdep",
     "GCC novector", "GCC unroll", "GCC system_header", "STDC FP_CONTRACT", "STDC CX_LIMITED_RANGE", "once", "region",
     "endregion"});

/// Each is refused if its argument is the one given here.
struct Refusal {
  std::string_view name;
  std::string_view argument;
};
constexpr auto refusals = std::to_array<Refusal>({{"scalar_storage_order", "big"},
                                                  {"ms_struct", "on"},
                                                  {"STDC FENV_ACCESS", "ON"},
                                                  {"STDC FLOAT_CONST_DECIMAL64", "ON"}});

constexpr uint32_t loosestPacking = 16;

}  // namespace

void PragmaReader::read(Position position, std::string_view text) {
  position_ = position;
  words_.clear();
  scan(text, [&](size_t type, Position /*offset*/, std::string_view word) {
    if (type != Lexer::Space && type != Lexer::Comment) words_.push_back(word);
  });
  std::ranges::reverse(words_);
  std::string name(take());
  if (name == "GCC" || name == "STDC") name += fmt::format(" {}", take());
  std::string_view rest = words_.empty() ? "" : text.substr(words_.back().data() - text.data());

  if (name == "GCC diagnostic") return reporter_.diagnosticPragma(position, rest);
  if (name == "message") return reporter_.warning(support::Warning::PragmaMessages, position, rest);
  if (name.empty() || std::ranges::count(harmless, name) > 0) return;
  if (const auto* refusal = std::ranges::find(refusals, name, &Refusal::name); refusal != refusals.end()) {
    if (accept(refusal->argument)) {
      reporter_.error(position, fmt::format("'#pragma {} {}' is not supported", name, rest));
    }
    return;
  }
  if (readKnown(name)) return;
  reporter_.warning(support::Warning::Pragmas, position, fmt::format("this '#pragma {}' is malformed", name));
}

std::string_view PragmaReader::take() {
  if (words_.empty()) return {};
  std::string_view word = words_.back();
  words_.pop_back();
  return word;
}

bool PragmaReader::accept(std::string_view word) {
  if (words_.empty() || words_.back() != word) return false;
  words_.pop_back();
  return true;
}

bool PragmaReader::readKnown(std::string_view name) {
  if (name == "pack") return readPack();
  if (name == "weak") return readWeak();
  if (name == "GCC visibility") return readVisibility();
  if (name == "redefine_extname") return readExternalName();
  reporter_.warning(support::Warning::UnknownPragmas, position_, fmt::format("'#pragma {}' is unknown", name));
  return true;
}

/// `pack()`, `pack(N)`, `pack(push [, LABEL] [, N])` or `pack(pop [, LABEL])`.
bool PragmaReader::readPack() {
  if (!accept("(")) return false;
  bool pushes = accept("push");
  bool pops = !pushes && accept("pop");
  uint32_t current = unit_.pragmas.packing.at(position_);
  uint32_t chosen = pushes ? current : 0;
  std::string_view label;
  while (!accept(")")) {
    if ((pushes || pops) && !accept(",")) return false;
    std::string_view word = take();
    if (word.empty()) return false;
    if (std::from_chars(word.data(), word.data() + word.size(), chosen).ec != std::errc()) label = word;
  }
  if (chosen > loosestPacking || std::popcount(chosen) > 1 || (!label.empty() && !pushes && !pops)) return false;
  if (pushes) packings_.push_back({label, current});
  if (pops) {
    auto matches = [&](const Packing& packing) { return label.empty() || packing.label == label; };
    auto found = std::find_if(packings_.rbegin(), packings_.rend(), matches);
    if (found == packings_.rend()) return false;
    chosen = found->outer;
    packings_.erase(std::prev(found.base()), packings_.end());
  }
  unit_.pragmas.packing.change(position_, chosen);
  return true;
}

/// `weak NAME` or `weak NAME = TARGET`.
bool PragmaReader::readWeak() {
  std::string_view name = take();
  if (name.empty()) return false;
  unit_.pragmas.weakNames[name] = {position_, accept("=") ? unit_.names.intern(take()) : nullptr};
  return words_.empty();
}

bool PragmaReader::readVisibility() {
  if (accept("pop") && !visibilities_.empty()) {
    visibilities_.pop_back();
  } else {
    std::optional<Visibility> visibility = accept("push") && accept("(") ? visibilityNamed(take()) : std::nullopt;
    if (!visibility) return false;
    visibilities_.push_back(*visibility);
  }
  unit_.pragmas.visibility.change(position_,
                                  visibilities_.empty() ? std::nullopt : std::optional(visibilities_.back()));
  return true;
}

bool PragmaReader::readExternalName() {
  if (words_.size() != 2) return false;
  unit_.pragmas.externalNames[words_[1]] = words_[0];
  return true;
}

}  // namespace frontend
