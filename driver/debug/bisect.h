#pragma once

namespace driver {
struct Options;
struct Session;

/// --bisect: finds the step, one pass on one function, that makes -O2 behave unlike -O0 on standard input.
///
/// It builds the program with only the first N optional steps, and halves the range of N. Before that it runs the
/// program checked, because a program with undefined behaviour may differ through no fault of a pass.
/// Returns the exit code.
int bisect(const Options& options, Session& session);

}  // namespace driver
