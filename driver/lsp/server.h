#pragma once

namespace driver {
struct Options;
struct Session;

/// --lsp: answers an editor on standard input and output until it says to exit. Returns the exit code.
int serveEditor(const Options& options, Session& session);

}  // namespace driver
