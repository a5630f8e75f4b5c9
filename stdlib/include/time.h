// Clocks and calendars.
#ifndef __SINTER_TIME_H
#define __SINTER_TIME_H

#include <stddef.h>

typedef long clock_t;
typedef long time_t;

#define CLOCKS_PER_SEC ((clock_t)1000000)
#define TIME_UTC 1

struct timespec {
  time_t tv_sec;
  long tv_nsec;
};

struct tm {
  int tm_sec, tm_min, tm_hour;
  int tm_mday, tm_mon, tm_year;
  int tm_wday, tm_yday, tm_isdst;
  long __offset;
  const char* __zone;
};

clock_t clock(void);
time_t time(time_t*);
int timespec_get(struct timespec*, int);
double difftime(time_t, time_t);
time_t mktime(struct tm*);
struct tm* gmtime(const time_t*);
struct tm* localtime(const time_t*);
char* asctime(const struct tm*);
char* ctime(const time_t*);
size_t strftime(char*, size_t, const char*, const struct tm*);

#endif
