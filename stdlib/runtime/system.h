// The little of Linux that the standalone library needs.
#ifndef SYSTEM_H
#define SYSTEM_H

#define HIDDEN __attribute__((visibility("hidden")))
#define ALWAYS_INLINE static inline __attribute__((always_inline))

#ifdef __x86_64__
enum {
  sysRead = 0,
  sysWrite = 1,
  sysMmap = 9,
  sysMprotect = 10,
  sysMunmap = 11,
  sysSigaction = 13,
  sysSigprocmask = 14,
  sysIoctl = 16,
  sysSigaltstack = 131,
  sysGetThread = 186,
  sysSignalThread = 200,
  sysFutex = 202,
  sysGetAffinity = 204,
  sysClockGettime = 228,
  sysExitGroup = 231,
  sysPrlimit = 302,
};
enum { stackPointerInContext = 20 };  // Counted in words from the start of a ucontext_t.
#else
enum {
  sysRead = 63,
  sysWrite = 64,
  sysMmap = 222,
  sysMprotect = 226,
  sysMunmap = 215,
  sysSigaction = 134,
  sysSigprocmask = 135,
  sysIoctl = 29,
  sysSigaltstack = 132,
  sysGetThread = 178,
  sysSignalThread = 130,
  sysFutex = 98,
  sysGetAffinity = 123,
  sysClockGettime = 113,
  sysExitGroup = 94,
  sysPrlimit = 261,
};
#ifdef __riscv
enum { stackPointerInContext = 24 };
#else
enum { stackPointerInContext = 54 };
#endif
#endif

enum { handlerRoomInContext = 2 };
enum { unblockSignals = 1, setSignalMask = 2 };
enum { interruptedCall = -4 };  // -EINTR
enum { signalIllegal = 4, signalAbort = 6, signalBus = 7, signalArithmetic = 8, signalSegment = 11 };

// These two are in assembly. A system call returns a negated errno when it fails.
HIDDEN long __sinter_syscall(long first, long second, long third, long fourth, long fifth, long number);
HIDDEN int __sinter_call_on_stack(int (*function)(void), long stackTop);

static inline void exitWith(int code) {
  __sinter_syscall(code, 0, 0, 0, 0, sysExitGroup);
}

// If the signal is blocked or ignored, exits with the code that a shell would show for it.
static inline void dieOfSignal(int signal) {
  long thread = __sinter_syscall(0, 0, 0, 0, 0, sysGetThread);
  __sinter_syscall(thread, signal, 0, 0, 0, sysSignalThread);
  exitWith(128 + signal);
}

#endif
