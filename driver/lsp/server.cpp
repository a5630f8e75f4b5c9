#include "driver/lsp/server.h"

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "driver/lsp/channel.h"
#include "driver/lsp/document.h"
#include "driver/lsp/protocol.h"
#include "driver/lsp/remarks.h"
#include "driver/session.h"
#include "driver/system/files.h"
#include "frontend/ast/source_map.h"

namespace driver {
namespace lsp {
namespace {

/// JSON-RPC's codes.
enum ErrorCode : int { ParseError = -32700, MethodNotFound = -32601, InvalidParams = -32602, InternalError = -32603 };

constexpr int wholeTextOnChange = 1;

class Server {
 public:
  Server(const Options& options, Session& session) : options_(options), remarks_(session.cleanup) {}

  int run() {
    while (!hasExited_) {
      // While the user types faster than we check, only the last version is worth checking.
      while (!stale_.empty() && !channel_.hasWaitingInput()) publish(stale_.extract(stale_.begin()).value());
      std::optional<std::string> text = channel_.receive();
      if (!text) break;
      take(Json::parse(*text, nullptr, false));
    }
    return isShutDown_ ? 0 : userErrorExitCode;
  }

 private:
  void send(Json message) {
    message["jsonrpc"] = "2.0";
    channel_.send(message.dump(-1, ' ', false, Json::error_handler_t::replace));
  }

  void refuse(const Json& id, ErrorCode code, std::string_view message) {
    send({{"id", id}, {"error", {{"code", code}, {"message", message}}}});
  }

  void take(const Json& message) {
    if (!message.is_object()) return refuse(nullptr, ParseError, "this is no JSON object");
    if (!message.contains("method")) return;
    bool isRequest = message.contains("id");
    try {
      std::string method = message.at("method");
      Json params = message.value("params", Json::object());
      if (!isRequest) return notice(method, params);
      std::optional<Json> result = answer(method, params);
      if (!result) return refuse(message["id"], MethodNotFound, method);
      send({{"id", message["id"]}, {"result", *result}});
    } catch (const Json::exception& error) {
      if (isRequest) refuse(message["id"], InvalidParams, error.what());
    } catch (const std::exception& error) {
      if (isRequest) refuse(message["id"], InternalError, error.what());
    }
  }

  void notice(const std::string& method, const Json& params) {
    if (method == "exit") hasExited_ = true;
    if (!method.starts_with("textDocument/did")) return;
    const Json& file = params.at("textDocument");
    std::string uri = file.at("uri");
    if (method == "textDocument/didOpen") {
      Language language = languageOfPath(pathOfUri(uri));
      bool isSysY =
          language == Language::SysY || options_.language == Language::SysY || file.value("languageId", "") == "sysy";
      setText(uri, file.at("text"), isSysY ? Language::SysY : Language::C);
    } else if (method == "textDocument/didChange" && documents_.contains(uri)) {
      for (const Json& change : params.at("contentChanges")) {
        setText(uri, change.at("text"), documents_[uri]->language());
      }
    } else if (method == "textDocument/didClose") {
      documents_.erase(uri);
      stale_.erase(uri);
      sendDiagnostics(uri, Json::array());
    }
    // Other files may include this one.
    if (languageOfPath(pathOfUri(uri)) == Language::Header) {
      for (auto& [other, document] : documents_) {
        document->forget();
        stale_.insert(other);
      }
    }
  }

  void setText(const std::string& uri, const std::string& text, Language language) {
    auto openText = [this](const std::string& path) {
      const Document* open = openDocument(path);
      return open != nullptr ? &open->lines().text() : nullptr;
    };
    documents_[uri] = std::make_unique<Document>(pathOfUri(uri), std::string(frontend::withoutByteOrderMark(text)),
                                                 language, options_.forwardedFlags, openText);
    stale_.insert(uri);
  }

  const Document* openDocument(const std::string& path) const {
    std::string wanted = std::filesystem::absolute(path).lexically_normal();
    for (const auto& [uri, document] : documents_) {
      if (document->path() == path || document->path() == wanted) return document.get();
    }
    return nullptr;
  }

  /// For one answer, since it keeps the files that it reads.
  LinesOf lineSource() const {
    return [this, read = std::map<std::string, TextLines>()](const std::string& path) mutable -> const TextLines& {
      if (const Document* open = openDocument(path)) return open->lines();
      if (!read.contains(path)) read.emplace(path, isRegularFile(path) ? readFile(path) : "");
      return read.at(path);
    };
  }

  /// Returns the number of this publication.
  size_t sendDiagnostics(const std::string& uri, const Json& diagnostics) {
    std::lock_guard held(publishing_);
    send({{"method", "textDocument/publishDiagnostics"}, {"params", {{"uri", uri}, {"diagnostics", diagnostics}}}});
    return ++publications_[uri];
  }

  void publish(const std::string& uri) {
    Document& document = *documents_.at(uri);
    std::vector<support::Message> messages;
    try {
      messages = document.messages();
    } catch (const std::exception& error) {
      messages = {{support::Severity::Error, document.path(), 1, 1, error.what()}};
    }
    Json diagnostics = diagnosticsOf(messages, document.path(), lineSource());
    size_t number = sendDiagnostics(uri, diagnostics);
    if (std::ranges::count(messages, support::Severity::Error, &support::Message::severity) > 0) return;

    auto deliver = [=, this, lines = document.lines(),
                    path = document.path()](const std::vector<support::Message>& remarks) {
      Json all = diagnosticsOf(remarks, path, [&](const std::string&) -> const TextLines& { return lines; });
      all.insert(all.begin(), diagnostics.begin(), diagnostics.end());
      std::lock_guard held(publishing_);
      if (!remarks.empty() && publications_[uri] == number) sendDiagnostics(uri, all);
    };
    remarks_.request({document.path(), document.lines().text(), document.language(), document.flags(), deliver});
  }

  /// Gives nothing for a method that we lack.
  std::optional<Json> answer(const std::string& method, const Json& params) {
    using Question = Json (Server::*)(Document&, const Json&);
    static const std::map<std::string_view, Question> questions = {{"textDocument/hover", &Server::hover},
                                                                   {"textDocument/definition", &Server::definition},
                                                                   {"textDocument/references", &Server::references},
                                                                   {"textDocument/documentSymbol", &Server::outline},
                                                                   {"textDocument/completion", &Server::completions}};
    if (method == "initialize") return capabilities();
    if (method == "shutdown") {
      isShutDown_ = true;
      return Json();
    }
    if (!questions.contains(method)) return std::nullopt;
    auto document = documents_.find(params.at("textDocument").at("uri"));
    return document != documents_.end() ? (this->*questions.at(method))(*document->second, params) : Json();
  }

  static Json capabilities() {
    return {{"serverInfo", {{"name", "sinter"}}},
            {"capabilities",
             {{"textDocumentSync", {{"openClose", true}, {"change", wholeTextOnChange}}},
              {"hoverProvider", true},
              {"definitionProvider", true},
              {"referencesProvider", true},
              {"documentSymbolProvider", true},
              {"completionProvider", {{"triggerCharacters", Json::array({".", ">"})}}}}}};
  }

  static frontend::Cursor cursorOf(const Document& document, const Json& params) {
    const Json& position = params.at("position");
    return document.lines().cursorAt(position.at("line"), position.at("character"));
  }

  Json hover(Document& document, const Json& params) {
    std::optional<frontend::Description> found = document.describe(cursorOf(document, params));
    return found ? hoverOf(*found) : Json();
  }

  Json definition(Document& document, const Json& params) {
    std::optional<frontend::Description> found = document.describe(cursorOf(document, params));
    return found && found->place ? locationOf(*found->place, lineSource()) : Json();
  }

  Json references(Document& document, const Json& params) {
    frontend::Cursor cursor = cursorOf(document, params);
    std::optional<frontend::Description> found = document.describe(cursor);
    bool wantsDeclaration = params.value("/context/includeDeclaration"_json_pointer, true);
    LinesOf linesOf = lineSource();
    Json locations = Json::array();
    for (const frontend::FilePlace& place : document.references(cursor)) {
      if (wantsDeclaration || !found || found->place != place) locations.push_back(locationOf(place, linesOf));
    }
    return locations;
  }

  Json outline(Document& document, const Json& /*params*/) { return outlineOf(document.outline(), document.lines()); }

  Json completions(Document& document, const Json& params) {
    frontend::Cursor cursor = cursorOf(document, params);
    bool isMember = !document.lines().memberPathAt(cursor).empty();
    if (!isMember && params.contains("/context/triggerCharacter"_json_pointer)) return Json::array();  // Just `a >`.
    Json items = completionsOf(document.completions(cursor));
    Json keywords = isMember ? Json::array() : keywordCompletions(document.language());
    items.insert(items.end(), keywords.begin(), keywords.end());
    return items;
  }

  const Options& options_;
  Channel channel_;
  std::map<std::string, std::unique_ptr<Document>> documents_;  ///< By URI.
  std::set<std::string> stale_;  ///< Those whose diagnostics the editor does not have yet.
  bool isShutDown_ = false;
  bool hasExited_ = false;

  std::recursive_mutex publishing_;
  std::map<std::string, size_t> publications_;  ///< By URI, so that late remarks can tell that they are out of date.
  RemarkFinder remarks_;                        ///< Last, since its thread uses the rest.
};

}  // namespace
}  // namespace lsp

int serveEditor(const Options& options, Session& session) {
  return lsp::Server(options, session).run();
}

}  // namespace driver
