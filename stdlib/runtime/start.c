// The life of a standalone program: a large stack for main, a report if it crashes, and the exit.
#include "output.h"
#include "system.h"
#include "sysy.h"

int main(void);

enum { stackBytes = 1 << 30, minimumStackBytes = 1 << 20, guardBytes = 1 << 24, pageBytes = 4096 };

static long stackBottom;
static long crashStack[8192];

// Maps a stack above an inaccessible guard, and returns its top. Pages cost memory only once they are touched.
// Where the address space is limited, the stack is smaller.
static long mapStack(void) {
  enum { noAccess = 0, readAndWrite = 3, privateAnonymousUnreserved = 0x4022 };
  for (long size = stackBytes; size >= minimumStackBytes; size /= 2) {
    long start = __sinter_syscall(0, guardBytes + size, readAndWrite, privateAnonymousUnreserved, -1, sysMmap);
    if (start < 0) continue;
    __sinter_syscall(start, guardBytes, noAccess, 0, 0, sysMprotect);
    stackBottom = start + guardBytes;
    return stackBottom + size;
  }
  __sinter_print_error("error: there is no memory for the program's stack\n");
  exitWith(1);
  return 0;
}

static const char* describeCrash(int signal, long stackPointer) {
  if (signal == signalArithmetic) return "integer division by zero, or a quotient that overflows";
  if (signal == signalIllegal) return "illegal instruction";
  if (stackPointer < stackBottom + pageBytes) {
    return "stack overflow: the recursion is too deep, or the local arrays are too large";
  }
  return "invalid memory access: an array index may be out of range";
}

static void onCrash(int signal, void* details, long* context) {
  (void)details;
  __sinter_flush(&__sinter_output);
  __sinter_print_error("error: %s\n", describeCrash(signal, context[stackPointerInContext]));
  dieOfSignal(signal);  // The handler has been reset, so this ends the program just as the crash would have.
}

static void catchCrash(int signal) {
  // SA_SIGINFO, SA_RESTORER, SA_ONSTACK, SA_NODEFER and SA_RESETHAND. The handler never returns to a restorer.
  const long flags = 0xCC000004;
  long action[4] = {(long)onCrash, flags, 0, 0};
  __sinter_syscall(signal, (long)action, 0, sizeof(long), 0, sysSigaction);
}

static void catchCrashes(void) {
  long stack[3] = {(long)crashStack, 0, sizeof crashStack};
  __sinter_syscall((long)stack, 0, 0, 0, 0, sysSigaltstack);
  catchCrash(signalIllegal);
  catchCrash(signalBus);
  catchCrash(signalArithmetic);
  catchCrash(signalSegment);
}

static int isTerminal(int descriptor) {
  enum { getTerminalSettings = 0x5401 };
  long settings[8];
  return __sinter_syscall(descriptor, getTerminalSettings, (long)settings, 0, 0, sysIoctl) == 0;
}

long __sinter_microseconds(void) {
  enum { monotonicClock = 1 };
  long time[2];
  __sinter_syscall(monotonicClock, (long)time, 0, 0, 0, sysClockGettime);
  return time[0] * 1000000 + time[1] / 1000;
}

void __sinter_start(void) {
  long stackTop = mapStack();
  catchCrashes();
  __sinter_output.flushesLines = isTerminal(1);
  int exitCode = __sinter_call_on_stack(main, stackTop);
  __sinter_flush(&__sinter_output);
  __sinter_report_timers();
  exitWith(exitCode);
}
