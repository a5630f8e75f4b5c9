// starttime() and stoptime(), and the lines about them that go to standard error at exit.
#include "sysy.h"

// Later intervals get no line of their own, but still count towards the total.
enum { maxIntervals = 1024 };

struct Interval {
  int startLine;
  int stopLine;
  long microseconds;
};

static struct Interval intervals[maxIntervals];
static int intervalCount;
static long totalMicroseconds;

static int isRunning;
static int startLine;
static long startTime;

void _sysy_starttime(int line) {
  isRunning = 1;
  startLine = line;
  startTime = __sinter_microseconds();
}

void _sysy_stoptime(int line) {
  if (!isRunning) return;
  isRunning = 0;
  long elapsed = __sinter_microseconds() - startTime;
  totalMicroseconds += elapsed;
  if (intervalCount == maxIntervals) return;
  struct Interval* interval = &intervals[intervalCount++];
  interval->startLine = startLine;
  interval->stopLine = line;
  interval->microseconds = elapsed;
}

static void printDuration(long microseconds) {
  long seconds = microseconds / 1000000;
  __sinter_print_error("%ldH-%ldM-%ldS-%ldus\n", seconds / 3600, seconds / 60 % 60, seconds % 60,
                       microseconds % 1000000);
}

void __sinter_report_timers(void) {
  if (intervalCount == 0) return;
  for (int i = 0; i < intervalCount; i++) {
    __sinter_print_error("Timer@%04d-%04d: ", intervals[i].startLine, intervals[i].stopLine);
    printDuration(intervals[i].microseconds);
  }
  __sinter_print_error("TOTAL: ");
  printDuration(totalMicroseconds);
}
