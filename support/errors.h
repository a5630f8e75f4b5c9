#pragma once

#include <stdexcept>
#include <string>

namespace support {

/// A fault in the input, the options or a tool that has no source position. The driver prints it and exits with 1.
class UserError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Abandons work whose errors have already gone to Diagnostics. The driver exits with 1.
class ReportedError : public std::exception {};

/// A bug in the compiler. The driver adds the pass and the function, and exits with 70.
class InternalError : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

[[noreturn]] void internalError(const char* message);
[[noreturn]] void internalError(const std::string& message);

/// States an invariant. Checked in every build, because stopping is better than miscompiling.
inline void require(bool holds, const char* message) {
  if (!holds) internalError(message);
}

}  // namespace support
