// The little of Linux that the standalone library needs.
#ifndef SYSTEM_H
#define SYSTEM_H

#ifdef __x86_64__
enum {
  sysRead = 0,
  sysWrite = 1,
  sysMmap = 9,
  sysMprotect = 10,
  sysSigaction = 13,
  sysIoctl = 16,
  sysGetpid = 39,
  sysKill = 62,
  sysSigaltstack = 131,
  sysClockGettime = 228,
  sysExitGroup = 231,
};
enum { stackPointerInContext = 20 };  // Counted in words from the start of a ucontext_t.
#else
enum {
  sysRead = 63,
  sysWrite = 64,
  sysMmap = 222,
  sysMprotect = 226,
  sysSigaction = 134,
  sysIoctl = 29,
  sysGetpid = 172,
  sysKill = 129,
  sysSigaltstack = 132,
  sysClockGettime = 113,
  sysExitGroup = 94,
};
#ifdef __riscv
enum { stackPointerInContext = 24 };
#else
enum { stackPointerInContext = 54 };
#endif
#endif

enum { interruptedCall = -4 };  // -EINTR
enum { signalIllegal = 4, signalAbort = 6, signalBus = 7, signalArithmetic = 8, signalSegment = 11 };

// These two are in assembly. A system call returns a negated errno when it fails.
long __sinter_syscall(long first, long second, long third, long fourth, long fifth, long number);
int __sinter_call_on_stack(int (*function)(void), long stackTop);

static inline void exitWith(int code) {
  __sinter_syscall(code, 0, 0, 0, 0, sysExitGroup);
}

// If the signal is blocked or ignored, exits with the code that a shell would show for it.
static inline void dieOfSignal(int signal) {
  long process = __sinter_syscall(0, 0, 0, 0, 0, sysGetpid);
  __sinter_syscall(process, signal, 0, 0, 0, sysKill);
  exitWith(128 + signal);
}

#endif
