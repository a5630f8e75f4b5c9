// A libFuzzer target for the language server. An input that starts like a message is what the editor sends. Any other
// is a file that the editor opens and asks about.

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>

#include "driver/lsp/server.h"
#include "driver/options/options.h"
#include "driver/session.h"
#include "support/errors.h"

namespace {

using Json = nlohmann::json;

std::string framed(const Json& message) {
  std::string text = message.dump(-1, ' ', false, Json::error_handler_t::replace);
  return fmt::format("Content-Length: {}\r\n\r\n{}", text.size(), text);
}

std::string questionsAbout(const std::string& text) {
  Json file = {{"uri", text.size() % 3 == 0 ? "file:///input.sy" : "file:///input.c"}, {"text", text}};
  std::string session = framed({{"method", "textDocument/didOpen"}, {"params", {{"textDocument", file}}}});
  file.erase("text");
  size_t lines = std::ranges::count(text, '\n') + 2;
  size_t place = text.size();
  for (std::string question : {"hover", "definition", "references", "completion", "documentSymbol"}) {
    place = place * 31 + 7;
    Json position = {{"line", place % lines}, {"character", place / lines % 40}};
    Json params = {{"textDocument", file}, {"position", position}};
    session += framed({{"id", 1}, {"method", "textDocument/" + question}, {"params", params}});
  }
  return session;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  std::string text(data, data + size);
  if (!text.starts_with("Content-Length")) text = questionsAbout(text);
  // Since a file always has input waiting, the server never starts the compiler for remarks.
  int input = memfd_create("editor", 0);
  if (pwrite(input, text.data(), text.size(), 0) < 0 || dup2(input, STDIN_FILENO) < 0) abort();
  close(input);
  try {
    driver::Session session;
    driver::serveEditor(driver::parseOptions({"--lsp", "-nostdinc"}), session);
  } catch (const support::UserError&) {
    return 0;
  }
  return 0;
}
