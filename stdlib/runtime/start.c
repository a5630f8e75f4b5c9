// The life of a standalone program, from its start to its exit.
#include "output.h"
#include "system.h"
#include "sysy.h"

int main(void);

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

void __sinter_flush_output(void) {
  __sinter_flush(&__sinter_output);
}

void __sinter_start(void) {
  __sinter_output.flushesLines = isTerminal(1);
  int exitCode = __sinter_run_main(main);
  __sinter_flush_output();
  __sinter_report_timers();
  exitWith(exitCode);
}
