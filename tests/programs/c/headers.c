// Every header compiles, and agrees with the system's C library about types and layouts.
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <stdnoreturn.h>
#include <string.h>
#include <time.h>

static_assert(sizeof(struct tm) == 56 && alignof(max_align_t) == 16 && sizeof(wchar_t) == 4, "as in the C library");
static alignas(64) char aligned[3];

static int twice(char* text, size_t size, const char* format, ...) {
  va_list first, second;
  va_start(first, format);
  va_copy(second, first);
  int length = vsnprintf(text, size, format, first);
  length += vsnprintf(text + length, size - length, format, second);
  va_end(second);
  va_end(first);
  return length;
}

static int descending(const void* left, const void* right) { return *(const int*)right - *(const int*)left; }

int main(void) {
  char text[64];
  int numbers[] = {2, 9, 4};
  qsort(numbers, 3, sizeof(int), descending);
  assert(twice(text, sizeof text, "%d:%.1f ", numbers[0], 2.5f) == 12);
  strtol("99999999999999999999", NULL, 10);
  bool overflowed = errno == ERANGE;
  time_t day = 86400;
  printf("%s%d %d %ld %c %s\n", text, overflowed, gmtime(&day)->tm_mday, ldiv(-7, 2).rem, toupper('q'), __func__);
  printf("%d%d%d%d %g %g %g\n", !!isnan(NAN), !!isinf(HUGE_VAL), !!isfinite(DBL_MAX), !!signbit(-0.0), pow(2, 10),
         fabs(-DBL_EPSILON), FLT_MAX);
  printf("%" PRId64 " %" PRIx32 " %d %d\n", INT64_MIN, UINT32_MAX, abs(SHRT_MIN), (int)((uintptr_t)aligned % 64));
  return EXIT_SUCCESS;
}
