#pragma once

#include <atomic>
#include <string>

#include "driver/system/cleanup.h"

namespace driver {

constexpr int userErrorExitCode = 1;
constexpr int internalErrorExitCode = 70;

/// What one run of the compiler shares with the thread that watches for interrupts and crashes.
struct Session {
  Cleanup cleanup;
  /// While set, Ctrl-C is meant for a child, such as gdb, and does not end the run.
  std::atomic<bool> childTakesInterrupts = false;

  /// What is being worked on, for the report of an internal error. Either may be empty.
  std::string pass;
  std::string function;
};

}  // namespace driver
