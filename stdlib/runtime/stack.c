// A large stack for a SysY program's main, and a report if it crashes in any thread.
#include <stdatomic.h>

#include "stack_layout.h"
#include "sysy.h"

enum { minimumStackBytes = 1 << 20, pageBytes = 4096 };

static const char* describeCrash(int signal, const long* context) {
  if (signal == signalArithmetic) return "integer division by zero, or a quotient that overflows";
  if (signal == signalIllegal) return "illegal instruction";
  long stackBottom = context[handlerRoomInContext] + bytesBelowStack;
  if (context[stackPointerInContext] < stackBottom + pageBytes) {
    return "stack overflow: the recursion is too deep, or the local arrays are too large";
  }
  return "invalid memory access: an array index may be out of range";
}

static void setHandler(int signal, long handler) {
  // SA_SIGINFO, SA_RESTORER and SA_ONSTACK. The handler never returns to a restorer. It runs with every signal
  // blocked, so that a crash of its own ends the program.
  const long flags = 0x0C000004;
  long action[4] = {handler, flags, -1, -1};
  __sinter_syscall(signal, (long)action, 0, sizeof(long), 0, sysSigaction);
}

static void onCrash(int signal, void* details, long* context) {
  (void)details;
  // Threads that share a loop often crash together. The first one reports, and the others wait for the end.
  static _Atomic int hasCrashed;
  while (atomic_exchange(&hasCrashed, 1)) __sinter_syscall((long)&hasCrashed, 0, 1, 0, 0, sysFutex);
  __sinter_flush_output();
  __sinter_print_error("error: %s\n", describeCrash(signal, context));
  // The program ends just as the crash would have ended it.
  long only = 1L << (signal - 1);
  setHandler(signal, 0);
  __sinter_syscall(unblockSignals, (long)&only, 0, sizeof only, 0, sysSigprocmask);
  dieOfSignal(signal);
}

static void catchCrashes(long stackBottom) {
  useRoomForHandler(stackBottom);
  setHandler(signalIllegal, (long)onCrash);
  setHandler(signalBus, (long)onCrash);
  setHandler(signalArithmetic, (long)onCrash);
  setHandler(signalSegment, (long)onCrash);
}

int __sinter_run_main(int (*function)(void)) {
  // Where the address space is limited, the stack is smaller.
  for (long bytes = stackBytes; bytes >= minimumStackBytes; bytes /= 2) {
    long bottom = mapStack(bytes);
    if (bottom == 0) continue;
    catchCrashes(bottom);
    return __sinter_call_on_stack(function, bottom + bytes);
  }
  __sinter_print_error("error: there is no memory for the program's stack\n");
  exitWith(1);
  return 0;
}
