#pragma once

namespace driver {
class PassObserver;
struct Options;
struct Session;

/// Takes each input as far as the options say, then links and perhaps runs the result. Returns the exit code.
int build(const Options& options, Session& session, PassObserver* observer = nullptr);

}  // namespace driver
