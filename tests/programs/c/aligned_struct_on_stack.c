// A struct that is aligned to 16 bytes keeps that alignment among the stack arguments, named or not.
#include <stdarg.h>
#include <stdio.h>

struct pair { _Alignas(16) long first; long second; };

static void named(long a, long b, long c, long d, long e, long f, long g, long h, long odd, struct pair p, long last) {
  struct pair* volatile at = &p;
  printf("%ld %ld %ld %ld, off by %lu\n", odd, at->first, at->second, last, (unsigned long)at % 16);
}

static void unnamed(int longs, ...) {
  va_list list;
  va_start(list, longs);
  while (longs-- > 0) va_arg(list, long);
  struct pair p = va_arg(list, struct pair);
  printf("%ld %ld %ld\n", p.first, p.second, va_arg(list, long));
  va_end(list);
}

int main(void) {
  struct pair p = {10, 11};
  named(1, 2, 3, 4, 5, 6, 7, 8, 9, p, 12);
  unnamed(7, 1L, 2L, 3L, 4L, 5L, 6L, 7L, p, 12L);
  unnamed(8, 1L, 2L, 3L, 4L, 5L, 6L, 7L, 8L, p, 12L);
  return 0;
}
