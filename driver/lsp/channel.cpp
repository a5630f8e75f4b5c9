#include "driver/lsp/channel.h"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <cstdlib>

#include "driver/system/files.h"
#include "support/errors.h"

namespace driver::lsp {
namespace {

constexpr size_t maxHeaderBytes = 4096;
constexpr std::string_view endOfHeader = "\r\n\r\n";

size_t contentLength(const std::string& header) {
  constexpr std::string_view field = "content-length:";
  size_t at = boost::to_lower_copy(header).find(field);
  size_t length = at != std::string::npos ? std::strtoull(header.c_str() + at + field.size(), nullptr, 10) : 0;
  if (length == 0 || length > maxInputBytes) {
    throw support::UserError(
        fmt::format("a message to --lsp needs a Content-Length of up to {} MiB", maxInputBytes >> 20));
  }
  return length;
}

}  // namespace

std::optional<std::string> Channel::receive() {
  while (buffer_.find(endOfHeader) == std::string::npos) {
    if (buffer_.size() > maxHeaderBytes) {
      throw support::UserError("--lsp is for an editor, and this input has no header");
    }
    if (!readMore()) return std::nullopt;
  }
  size_t start = buffer_.find(endOfHeader) + endOfHeader.size();
  size_t length = contentLength(buffer_.substr(0, start));
  while (buffer_.size() < start + length) {
    if (!readMore()) return std::nullopt;
  }
  std::string message = buffer_.substr(start, length);
  buffer_.erase(0, start + length);
  return message;
}

bool Channel::hasWaitingInput() const {
  pollfd input = {STDIN_FILENO, POLLIN, 0};
  return !buffer_.empty() || poll(&input, 1, 0) > 0;
}

bool Channel::readMore() {
  std::array<char, 65536> chunk;
  ssize_t count = read(STDIN_FILENO, chunk.data(), chunk.size());
  if (count > 0) buffer_.append(chunk.data(), count);
  return count > 0;
}

void Channel::send(std::string_view message) {
  std::lock_guard held(sending_);
  printOutput(fmt::format("Content-Length: {}{}{}", message.size(), endOfHeader, message));
}

}  // namespace driver::lsp
