#include "driver/system/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>

#include "driver/system/cleanup.h"
#include "driver/system/files.h"
#include "driver/text/text.h"
#include "support/errors.h"

namespace driver {
namespace {
using Clock = std::chrono::steady_clock;

/// A program that prints more is ended, so that a runaway loop cannot use up all memory.
constexpr size_t maxCapturedBytes = maxInputBytes;

struct Pipe {
  Descriptor readEnd;
  Descriptor writeEnd;
};

Pipe makePipe() {
  std::array<int, 2> ends = {};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) failWithErrno("cannot make a pipe");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

double secondsIn(timeval time) {
  return std::chrono::duration<double>(std::chrono::seconds(time.tv_sec) + std::chrono::microseconds(time.tv_usec))
      .count();
}

std::vector<char*> pointersTo(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environmentFor(const Command& command) {
  std::vector<std::string> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (command.scratch.empty() || !std::string_view(*variable).starts_with("TMPDIR=")) {
      variables.emplace_back(*variable);
    }
  }
  if (!command.scratch.empty()) variables.push_back("TMPDIR=" + command.scratch);
  return variables;
}

}  // namespace

/// One child process, from its set-up to its end.
class Child {
 public:
  explicit Child(Cleanup& cleanup) : cleanup_(cleanup) {
    posix_spawn_file_actions_init(&actions_);
    posix_spawnattr_init(&attributes_);
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    posix_spawnattr_destroy(&attributes_);
    posix_spawn_file_actions_destroy(&actions_);
  }

  void redirect(int stream, const Pipe& pipe) {
    posix_spawn_file_actions_adddup2(&actions_, pipe.writeEnd.number(), stream);
  }

  /// In a group of its own, the child's children can be ended with it.
  void useOwnGroup() { ownGroup_ = true; }

  void start(const Command& command) {
    if (!command.input.empty()) {
      requireReadable(command.input);
      posix_spawn_file_actions_addopen(&actions_, STDIN_FILENO, command.input.c_str(), O_RDONLY, 0);
    }
    if (!command.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions_, command.folder.c_str());
    sigset_t noSignals;
    sigemptyset(&noSignals);
    posix_spawnattr_setsigmask(&attributes_, &noSignals);
    posix_spawnattr_setflags(&attributes_, POSIX_SPAWN_SETSIGMASK | (ownGroup_ ? POSIX_SPAWN_SETPGROUP : 0));

    const std::string& program = command.words.front();
    std::vector<std::string> environment = environmentFor(command);
    auto held = cleanup_.lock();
    errno = posix_spawnp(&id_, program.c_str(), &actions_, &attributes_, pointersTo(command.words).data(),
                         pointersTo(environment).data());
    if (errno == ENOENT && !command.package.empty()) {
      throw support::UserError(fmt::format("cannot find '{}'; install the package {}", program, command.package));
    }
    if (errno != 0) failWithErrno(fmt::format("cannot run '{}'", program));
    cleanup_.addProcess(killTarget());
  }

  void kill() const { ::kill(killTarget(), SIGKILL); }

  void limitFileSize() const {
    rlimit limit = {maxCapturedBytes, maxCapturedBytes};
    prlimit(id_, RLIMIT_FSIZE, &limit, nullptr);
  }

  bool hasEnded() const {
    siginfo_t ending = {};
    return waitid(P_PID, id_, &ending, WEXITED | WNOWAIT | WNOHANG) != 0 || ending.si_pid != 0;
  }

  void finish(Outcome& outcome) {
    // The child is reaped only once it is off the list, so that the list never holds a reused id.
    siginfo_t ending = {};
    waitid(P_PID, id_, &ending, WEXITED | WNOWAIT);
    cleanup_.forgetProcess(killTarget());
    rusage usage = {};
    wait4(id_, nullptr, 0, &usage);
    outcome.seconds = secondsIn(usage.ru_utime) + secondsIn(usage.ru_stime);
    if (ending.si_code == CLD_EXITED) {
      outcome.exitCode = ending.si_status;
    } else {
      outcome.signal = ending.si_status;
    }
  }

 private:
  pid_t killTarget() const { return ownGroup_ ? -id_ : id_; }

  Cleanup& cleanup_;
  posix_spawn_file_actions_t actions_ = {};
  posix_spawnattr_t attributes_ = {};
  pid_t id_ = 0;
  bool ownGroup_ = false;
};

namespace {

/// Appends what is ready on `stream` to `text`, and stops watching the stream at its end.
void readReady(pollfd& stream, std::string& text) {
  if (stream.revents == 0) return;
  std::array<char, 65536> chunk;
  ssize_t count = read(stream.fd, chunk.data(), chunk.size());
  if (count > 0) {
    text.append(chunk.data(), count);
  } else {
    stream.fd = -1;
  }
}

/// Reads both pipes until the child ends, or until it passes a limit.
void collect(const Child& child, const Pipe& output, const Pipe& errors, std::optional<std::chrono::seconds> timeLimit,
             Outcome& outcome) {
  constexpr int pollMilliseconds = 200;
  constexpr std::chrono::microseconds exitPollInterval(200);
  Clock::time_point started = Clock::now();
  std::array<pollfd, 2> streams = {{{output.readEnd.number(), POLLIN, 0}, {errors.readEnd.number(), POLLIN, 0}}};
  while (outcome.stopped.empty()) {
    if (streams[0].fd >= 0 || streams[1].fd >= 0) {
      // The pipes stay open for as long as any child of the child lives.
      bool hasEnded = timeLimit && child.hasEnded();
      if (hasEnded) child.kill();
      if (poll(streams.data(), streams.size(), hasEnded ? 0 : pollMilliseconds) == 0 && hasEnded) return;
      readReady(streams[0], outcome.output);
      readReady(streams[1], outcome.errors);
    } else if (!timeLimit || child.hasEnded()) {
      return;
    } else {
      std::this_thread::sleep_for(exitPollInterval);
    }
    if (timeLimit && Clock::now() - started > *timeLimit) {
      outcome.stopped = fmt::format("ran past the time limit of {} s", timeLimit->count());
      outcome.ranOutOfTime = true;
    } else if (outcome.output.size() + outcome.errors.size() > maxCapturedBytes) {
      outcome.stopped = fmt::format("printed more than {} MiB", maxCapturedBytes >> 20);
    }
  }
}

}  // namespace

std::string Outcome::describe() const {
  if (!stopped.empty()) return stopped;
  if (signal != 0) return fmt::format("was killed by signal {} ({})", signal, strsignal(signal));
  return fmt::format("exited with code {}", exitCode);
}

Outcome runCaptured(Cleanup& cleanup, const Command& command, std::optional<std::chrono::seconds> timeLimit) {
  Pipe output = makePipe();
  Pipe errors = makePipe();
  Child child(cleanup);
  child.redirect(STDOUT_FILENO, output);
  child.redirect(STDERR_FILENO, errors);
  child.useOwnGroup();
  child.start(command);
  if (timeLimit) child.limitFileSize();
  output.writeEnd.close();
  errors.writeEnd.close();

  Outcome outcome;
  collect(child, output, errors, timeLimit, outcome);
  if (timeLimit || !outcome.stopped.empty()) child.kill();
  child.finish(outcome);
  if (timeLimit && outcome.signal == SIGXFSZ) {
    outcome.stopped = fmt::format("wrote more than {} MiB", maxCapturedBytes >> 20);
  }
  return outcome;
}

Outcome runAttached(Cleanup& cleanup, const Command& command) {
  Child child(cleanup);
  child.start(command);
  Outcome outcome;
  child.finish(outcome);
  return outcome;
}

BackgroundProcess::BackgroundProcess(Cleanup& cleanup, const Command& command)
    : child_(std::make_unique<Child>(cleanup)) {
  child_->start(command);
}

BackgroundProcess::~BackgroundProcess() {
  child_->kill();
  Outcome unused;
  child_->finish(unused);
}

bool BackgroundProcess::hasEnded() const {
  return child_->hasEnded();
}

std::string asOperand(const std::string& path) {
  return path.starts_with('-') || path.starts_with('@') ? "./" + path : path;
}

void forbidCoreFiles() {
  rlimit none = {0, 0};
  setrlimit(RLIMIT_CORE, &none);
}

std::string quoteWords(const std::vector<std::string>& words) {
  auto isPlain = [](unsigned char byte) { return std::isalnum(byte) != 0 || std::strchr("+,-./:=_", byte) != nullptr; };
  std::vector<std::string> quoted = words;
  for (std::string& word : quoted) {
    if (word.empty() || !std::ranges::all_of(word, isPlain)) {
      word = fmt::format("'{}'", boost::replace_all_copy(word, "'", R"('\'')"));
    }
  }
  return join(quoted, " ");
}

}  // namespace driver
