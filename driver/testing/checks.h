#pragma once

#include <string>
#include <vector>

namespace driver {
struct Options;
struct Platform;

/// One comparison: a source file, a way to compile it, and the file that holds the expected result.
struct Check {
  enum class Kind {
    Run,          ///< NAME.out: what the program prints, then its exit code.
    Assembly,     ///< NAME.TARGET.s
    Diagnostics,  ///< NAME.err
    PassOutput,   ///< NAME.expected: what the compiler writes, then what it reports, such as statistics.
    Graded,       ///< NAME.out, with the assembly of the compiler that --compiler names.
    Record,       ///< There is no NAME.out yet, and a --checked run is to write it.
  };

  Kind kind = Kind::Run;
  std::string source;
  std::string language;  ///< For -x.
  std::string expectedFile;
  const Platform* platform = nullptr;  ///< For all but Diagnostics and PassOutput.
  std::vector<std::string> flags;      ///< All but the source and the output.
  std::string name;                    ///< For the report.
  std::string problem;                 ///< Why the case cannot run, if it cannot.
};

/// The checks for every source in the files and folders that `options` names, in a fixed order. Warns of
/// expected results that have no source.
std::vector<Check> findChecks(const Options& options);

/// For --record: a check for each program that has no file of expected results.
std::vector<Check> findUnrecorded(const Options& options);

}  // namespace driver
