#pragma once

namespace driver {
struct Options;
struct Session;

/// Takes each input as far as the options say, then links and perhaps runs the result. Returns the exit code.
int build(const Options& options, Session& session);

}  // namespace driver
