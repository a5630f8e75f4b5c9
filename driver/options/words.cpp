#include "driver/options/words.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/program_options/parsers.hpp>

#include "driver/system/files.h"
#include "driver/text/text.h"
#include "frontend/ast/source_map.h"
#include "support/errors.h"

namespace driver {
namespace {

constexpr unsigned maxResponseFiles = 2000;

}  // namespace

std::vector<std::string> splitWords(std::string_view text, std::string_view source) {
  try {
    return boost::program_options::split_unix(std::string(text), " \t\r\n");
  } catch (const std::runtime_error& error) {
    throw support::UserError(fmt::format("cannot read {}: {}", source, error.what()));
  }
}

std::vector<std::string> expandResponseFiles(const std::vector<std::string>& words) {
  std::vector<std::string> expanded;
  std::vector<std::string> pending(words.rbegin(), words.rend());
  for (unsigned filesRead = 0; !pending.empty() && pending.back() != "--";) {
    std::string word = std::move(pending.back());
    pending.pop_back();
    if (!word.starts_with('@') || !fileExists(word.substr(1))) {
      expanded.push_back(std::move(word));
      continue;
    }
    if (++filesRead > maxResponseFiles) throw support::UserError(fmt::format("'{}' leads back to itself", word));
    std::vector<std::string> inner =
        splitWords(frontend::withoutByteOrderMark(readFile(word.substr(1))), fmt::format("'{}'", word));
    pending.insert(pending.end(), inner.rbegin(), inner.rend());
  }
  expanded.insert(expanded.end(), pending.rbegin(), pending.rend());
  return expanded;
}

std::vector<std::string> unwrapPreprocessorFlags(const std::vector<std::string>& words) {
  std::vector<std::string> unwrapped;
  for (const std::string& word : words) {
    if (word == "-Xpreprocessor") continue;
    if (!word.starts_with("-Wp,")) {
      unwrapped.push_back(word);
      continue;
    }
    for (const std::string& piece : split(word.substr(word.find(',') + 1), ',')) {
      // Here alone, these two take the rule's file as their value.
      bool namesRuleFile = !unwrapped.empty() && (unwrapped.back() == "-MD" || unwrapped.back() == "-MMD");
      if (namesRuleFile && !piece.starts_with('-')) unwrapped.emplace_back("-MF");
      unwrapped.push_back(piece);
    }
  }
  return unwrapped;
}

std::vector<std::string> firstLineWords(std::string_view text, std::string_view label) {
  text = frontend::withoutByteOrderMark(text);
  std::string prefix = fmt::format("// {}:", label);
  if (!text.starts_with(prefix)) return {};
  return splitWords(text.substr(0, text.find_first_of("\r\n")).substr(prefix.size()),
                    fmt::format("the '{}' line", prefix));
}

}  // namespace driver
