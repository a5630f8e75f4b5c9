#include "driver/system/supervisor.h"

#include <fmt/core.h>
#include <pthread.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <new>

#include "driver/session.h"
#include "driver/system/messages.h"
#include "frontend/frontend.h"
#include "support/errors.h"

namespace driver {
namespace {

constexpr size_t minimumStackBytes = size_t{8} << 20;
constexpr size_t crashStackBytes = 65536;

/// How the thread that crashed wakes the supervisor.
constexpr int crashNotice = SIGUSR2;

#ifdef SINTER_SANITIZED
constexpr bool sanitized = true;
#else
constexpr bool sanitized = false;
#endif

struct Job {
  const std::function<int(Session&)>& work;
  Session session;
};

int reportInternalError(const Session& session, std::string_view message) {
  std::string where;
  if (!session.pass.empty()) where += fmt::format(" in pass '{}'", session.pass);
  if (!session.function.empty()) where += fmt::format(" on function '{}'", session.function);
  printMessage(fmt::format("internal error{}", where), message);
  return internalErrorExitCode;
}

int runReportingErrors(Job& job) {
  try {
    return job.work(job.session);
  } catch (const support::ReportedError&) {
    return userErrorExitCode;
  } catch (const support::UserError& error) {
    printMessage("error", error.what());
  } catch (const std::filesystem::filesystem_error& error) {
    printMessage("error", fmt::format("cannot use '{}': {}", error.path1().string(), error.code().message()));
  } catch (const std::bad_alloc&) {
    printMessage("error", "out of memory");
  } catch (const std::exception& error) {
    return reportInternalError(job.session, error.what());
  }
  return userErrorExitCode;
}

void onCrash(int /*signal*/) {
  kill(getpid(), crashNotice);
  while (true) pause();
}

void catchCrashes(std::array<char, crashStackBytes>& crashStack) {
  stack_t alternate = {.ss_sp = crashStack.data(), .ss_flags = 0, .ss_size = crashStack.size()};
  sigaltstack(&alternate, nullptr);
  struct sigaction action = {};
  action.sa_handler = onCrash;
  action.sa_flags = SA_ONSTACK;
  for (int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) sigaction(signal, &action, nullptr);
}

void* runJob(void* argument) {
  Job& job = *static_cast<Job*>(argument);
  std::array<char, crashStackBytes> crashStack;
  if (!sanitized) catchCrashes(crashStack);  // A sanitizer's own report says more.
  int exitCode = runReportingErrors(job);
  job.session.cleanup.abandon();
  if (sanitized) std::exit(exitCode);  // Runs the leak check.
  std::_Exit(exitCode);
}

/// Only the pages in use cost anything. Takes a smaller stack where the address space is limited.
bool startThread(Job& job) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  bool started = false;
  for (size_t size = frontend::stackBytes; !started && size >= minimumStackBytes; size /= 2) {
    pthread_attr_setstacksize(&attributes, size);
    pthread_t thread = {};
    started = pthread_create(&thread, &attributes, runJob, &job) == 0;
  }
  pthread_attr_destroy(&attributes);
  return started;
}

/// A signal that our parent set to be ignored, as nohup does, stays ignored.
sigset_t signalsToAwait() {
  sigset_t awaited;
  sigemptyset(&awaited);
  sigaddset(&awaited, crashNotice);
  for (int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    struct sigaction current = {};
    sigaction(signal, nullptr, &current);
    if (current.sa_handler != SIG_IGN) sigaddset(&awaited, signal);
  }
  return awaited;
}

}  // namespace

void supervise(const std::function<int(Session&)>& work) {
  sigset_t awaited = signalsToAwait();
  sigset_t blocked = awaited;
  sigaddset(&blocked, SIGPIPE);  // With these two blocked, the write fails and is reported like any other.
  sigaddset(&blocked, SIGXFSZ);
  pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
  std::signal(SIGCHLD, SIG_DFL);  // If ignored, it would discard the exit codes of tools.

  Job job = {work, {}};
  if (!startThread(job)) {
    printMessage("error", "cannot start a thread");
    std::_Exit(userErrorExitCode);
  }

  int received = 0;
  do {
    sigwait(&awaited, &received);
  } while (received == SIGINT && job.session.childTakesInterrupts);
  job.session.cleanup.abandon();
  if (received == crashNotice) std::_Exit(reportInternalError(job.session, "the compiler crashed"));
  pthread_sigmask(SIG_UNBLOCK, &awaited, nullptr);
  raise(received);
  std::_Exit(userErrorExitCode);
}

}  // namespace driver
