#include "driver/lsp/protocol.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>

#include "driver/text/text.h"

namespace driver::lsp {
namespace {
using frontend::Cursor;
using frontend::Description;
using support::Message;
using support::Severity;

constexpr std::string_view fileScheme = "file://";

/// The protocol's numbers for a kind of name, in the order of frontend::EntityKind.
struct KindNumbers {
  int symbol;
  int completion;
};
constexpr std::array<KindNumbers, 7> kindNumbers = {{{13, 6}, {14, 21}, {12, 3}, {5, 7}, {23, 22}, {8, 5}, {14, 21}}};
constexpr int keywordCompletion = 14;

/// The same for support::Severity.
constexpr std::array<int, 4> severityNumbers = {3, 4, 2, 1};

Json positionOf(const TextLines& lines, Cursor cursor) {
  return {{"line", std::max(cursor.line, 1U) - 1}, {"character", lines.characterOf(cursor)}};
}

frontend::FilePlace placeOf(const Message& message) {
  return {message.file, {message.line, std::max(message.column, 1U)}};
}

/// `group` is a message and its notes.
Json diagnosticOf(std::span<const Message> group, const std::string& path, const LinesOf& linesOf) {
  const Message& first = group.front();
  auto own = std::ranges::find(group, path, &Message::file);
  std::string text = first.file == path ? first.text : fmt::format("{}:{}: {}", first.file, first.line, first.text);
  Json related = Json::array();
  for (const Message& message : group) {
    bool isShownAnyway = own != group.end() && &message == &*own;
    if (isShownAnyway || message.file.starts_with('<')) continue;
    related.push_back({{"location", locationOf(placeOf(message), linesOf)}, {"message", message.text}});
  }
  return {{"range", rangeAt(linesOf(path), own != group.end() ? placeOf(*own).cursor : Cursor())},
          {"severity", severityNumbers[static_cast<size_t>(first.severity)]},
          {"source", "sinter"},
          {"message", text},
          {"relatedInformation", related}};
}

}  // namespace

std::string pathOfUri(const std::string& uri) {
  std::string path;
  for (size_t at = uri.starts_with(fileScheme) ? fileScheme.size() : 0; at < uri.size(); ++at) {
    unsigned char byte = uri[at];
    if (byte == '%' && at + 2 < uri.size()) {
      std::from_chars(&uri[at + 1], &uri[at + 3], byte, 16);
      at += 2;
    }
    path += static_cast<char>(byte);
  }
  return path;
}

std::string uriOfPath(const std::string& path) {
  std::string uri(fileScheme);
  for (unsigned char byte : std::filesystem::absolute(path).lexically_normal().string()) {
    bool isPlain =
        std::isalnum(byte) != 0 || std::string_view("/-._~").find(static_cast<char>(byte)) != std::string::npos;
    uri += isPlain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

Json rangeAt(const TextLines& lines, Cursor cursor) {
  auto [word, start] = lines.wordAt(cursor);
  uint32_t end = std::max<uint32_t>(start.column + word.size(), cursor.column + 1);
  return {{"start", positionOf(lines, cursor)}, {"end", positionOf(lines, {cursor.line, end})}};
}

Json locationOf(const frontend::FilePlace& place, const LinesOf& linesOf) {
  return {{"uri", uriOfPath(place.file)}, {"range", rangeAt(linesOf(place.file), place.cursor)}};
}

Json diagnosticsOf(const std::vector<Message>& messages, const std::string& path, const LinesOf& linesOf) {
  Json diagnostics = Json::array();
  for (auto first = messages.begin(); first != messages.end();) {
    auto end =
        std::find_if(first + 1, messages.end(), [](const Message& one) { return one.severity != Severity::Note; });
    diagnostics.push_back(diagnosticOf({first, end}, path, linesOf));
    first = end;
  }
  return diagnostics;
}

Json hoverOf(const Description& description) {
  return {{"contents", {{"language", "c"}, {"value", description.declaration}}}};
}

Json outlineOf(const std::vector<Description>& descriptions, const TextLines& lines) {
  Json symbols = Json::array();
  for (const Description& one : descriptions) {
    if (!one.place) continue;
    Json name = rangeAt(lines, one.place->cursor);
    symbols.push_back({{"name", one.name},
                       {"detail", one.declaration},
                       {"kind", kindNumbers[static_cast<size_t>(one.kind)].symbol},
                       {"range", {{"start", name["start"]}, {"end", rangeAt(lines, one.end)["end"]}}},
                       {"selectionRange", name}});
  }
  return symbols;
}

Json completionsOf(const std::vector<Description>& descriptions) {
  Json items = Json::array();
  std::set<std::string_view> names;
  for (const Description& one : descriptions) {
    if (!names.insert(one.name).second) continue;
    items.push_back({{"label", one.name},
                     {"detail", one.declaration},
                     {"kind", kindNumbers[static_cast<size_t>(one.kind)].completion}});
  }
  return items;
}

Json keywordCompletions(Language language) {
  std::string words = "break const continue else float if int return void while";
  if (language == Language::C) {
    words +=
        " case char default do double enum extern for goto inline long restrict short signed sizeof static struct"
        " switch typedef union unsigned volatile";
  }
  Json items = Json::array();
  for (const std::string& word : split(words, ' ')) items.push_back({{"label", word}, {"kind", keywordCompletion}});
  return items;
}

}  // namespace driver::lsp
