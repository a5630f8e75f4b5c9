#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <string_view>

namespace driver::lsp {

/// The protocol's messages on standard input and output, each after a `Content-Length` header.
class Channel {
 public:
  /// Waits for the next message. Gives nothing at the end of the input, and throws a UserError for a bad header.
  std::optional<std::string> receive();
  /// Whether the editor has already sent more.
  bool hasWaitingInput() const;

  /// May be called from any thread.
  void send(std::string_view message);

 private:
  bool readMore();

  std::string buffer_;
  std::mutex sending_;
};

}  // namespace driver::lsp
