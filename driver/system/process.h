#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace driver {
class Child;
class Cleanup;

/// A program to start. It never passes through a shell.
struct Command {
  std::vector<std::string> words;  ///< The program, looked up in PATH, and its arguments.
  std::string package = {};        ///< The Debian package to name if the program is missing.
  std::string input = {};          ///< The file on standard input. Empty for our own.
  std::string folder = {};         ///< Where it runs. Empty for our own.
  std::string scratch = {};        ///< Its TMPDIR, so that what it leaves behind is deleted. Empty for our own.
};

/// How a program ended.
struct Outcome {
  int exitCode = 0;
  int signal = 0;       ///< The signal that ended it, or 0.
  std::string stopped;  ///< The limit that made us end it, if one did.
  double seconds = 0;   ///< Of processor time.
  std::string output;
  std::string errors;

  bool ranOutOfTime = false;

  bool succeeded() const { return exitCode == 0 && signal == 0; }
  /// Completes a sentence that starts with the program's name.
  std::string describe() const;
};

/// Runs a program in a process group of its own and collects what it prints. With a time limit, the size
/// of the files that it writes is limited too, and its children end when it does.
Outcome runCaptured(Cleanup& cleanup, const Command& command, std::optional<std::chrono::seconds> timeLimit = {});

/// Runs a program that shares our terminal and standard streams.
Outcome runAttached(Cleanup& cleanup, const Command& command);

/// A program that runs beside us on our terminal, and is ended when this goes out of scope.
class BackgroundProcess {
 public:
  BackgroundProcess(Cleanup& cleanup, const Command& command);
  BackgroundProcess(const BackgroundProcess&) = delete;
  BackgroundProcess& operator=(const BackgroundProcess&) = delete;
  ~BackgroundProcess();

  bool hasEnded() const;

 private:
  std::unique_ptr<Child> child_;
};

/// Keeps a tool from reading a file's name as an option, or as a file of further options.
std::string asOperand(const std::string& path);

/// From now on, a program that crashes leaves no core file behind.
void forbidCoreFiles();

/// The words as one would type them into a shell.
std::string quoteWords(const std::vector<std::string>& words);

}  // namespace driver
