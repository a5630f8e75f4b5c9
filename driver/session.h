#pragma once

#include <string>

#include "driver/system/cleanup.h"

namespace driver {

constexpr int userErrorExitCode = 1;
constexpr int internalErrorExitCode = 70;

/// What one run of the compiler shares with the thread that watches for interrupts and crashes.
struct Session {
  Cleanup cleanup;

  /// What is being worked on, for the report of an internal error. Either may be empty.
  std::string pass;
  std::string function;
};

}  // namespace driver
