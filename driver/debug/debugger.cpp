#include "driver/debug/debugger.h"

#include <sys/un.h>

#include <filesystem>
#include <thread>

#include "driver/session.h"
#include "driver/system/files.h"
#include "driver/system/messages.h"
#include "driver/text/text.h"
#include "driver/toolchain/platform.h"
#include "driver/toolchain/toolchain.h"
#include "support/errors.h"

namespace driver {
namespace {

constexpr std::chrono::milliseconds socketPollInterval(10);

void show(const Command& command, const Options& options) {
  if (options.verbose) printError(quoteWords(command.words) + "\n");
}

int runGdb(const Command& command, const Options& options, Session& session) {
  show(command, options);
  session.childTakesInterrupts = true;
  Outcome outcome = runAttached(session.cleanup, command);
  session.childTakesInterrupts = false;
  if (outcome.signal != 0) throw support::UserError("gdb " + outcome.describe());
  return outcome.exitCode;
}

}  // namespace

int openDebugger(const Platform& platform, const std::string& executable, const Options& options, Session& session,
                 ScratchFolder& scratch) {
  forbidCoreFiles();
  if (platform.isHost()) {
    // gdb 13 can corrupt a program when it steps over an AVX instruction out of line.
    Command gdb = {{"gdb", "-q", "-iex", "set displaced-stepping off", "--args", executable}, "gdb"};
    append(gdb.words, options.programArguments);
    return runGdb(gdb, options, session);
  }

  // qemu would read a relative path that starts with a digit as a port.
  std::string socket = std::filesystem::absolute(scratch.newPath("stub"));
  if (socket.size() >= sizeof(sockaddr_un::sun_path)) throw support::UserError("TMPDIR is too long to hold a socket");
  Command qemu = commandToRun(platform, executable);
  qemu.words.insert(qemu.words.begin() + 1, {"-g", socket});
  append(qemu.words, options.programArguments);
  show(qemu, options);
  BackgroundProcess stub(session.cleanup, qemu);
  while (!fileExists(socket)) {
    if (stub.hasEnded()) throw support::UserError("qemu did not start its gdb stub");
    std::this_thread::sleep_for(socketPollInterval);
  }
  printMessage("note", "the program waits at its first instruction; say 'continue' rather than 'run'");
  Command gdb = {{"gdb-multiarch", "-q", "-iex", "set sysroot /usr/" + platform.triple(), "-ex",
                  "target remote " + socket, executable},
                 "gdb-multiarch"};
  return runGdb(gdb, options, session);
}

}  // namespace driver
