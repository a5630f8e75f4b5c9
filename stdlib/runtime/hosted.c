// The SysY library for programs that are linked with the C library. It goes through stdio, so that putint and
// printf can be mixed.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "sysy.h"

struct Time {
  long seconds;
  long nanoseconds;
};
int clock_gettime(int clock, struct Time* time);
enum { monotonicClock = 1 };

int getint(void) {
  int value;
  return scanf("%d", &value) == 1 ? value : 0;
}

int getch(void) {
  return getchar();
}

float getfloat(void) {
  float value;
  return scanf("%f", &value) == 1 ? value : 0;
}

void putint(int value) {
  printf("%d", value);
}

void putch(int byte) {
  putchar(byte);
}

void putfloat(float value) {
  printf("%a", value);
}

void putf(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stdout, format, arguments);
  va_end(arguments);
}

void __sinter_flush_output(void) {
  fflush(stdout);
}

void __sinter_print_error(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
}

void __sinter_fault(const char* format, ...) {
  fflush(NULL);
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  abort();
}

long __sinter_microseconds(void) {
  static int willReport;
  if (!willReport) willReport = atexit(__sinter_report_timers) == 0;
  struct Time now;
  clock_gettime(monotonicClock, &now);
  return now.seconds * 1000000 + now.nanoseconds / 1000;
}
