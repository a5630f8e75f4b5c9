// A large stack for a SysY program's main, and a report if it crashes.
#include "system.h"
#include "sysy.h"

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
  __sinter_flush_output();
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

int __sinter_run_main(int (*function)(void)) {
  long stackTop = mapStack();
  catchCrashes();
  return __sinter_call_on_stack(function, stackTop);
}
