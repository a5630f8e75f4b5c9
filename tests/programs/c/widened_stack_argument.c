// An unsigned argument on the stack fills half of its eight bytes. Loading it again as a long must not read the rest.
#include <stdio.h>

static void show(unsigned long value) { printf("%lu\n", value); }
static void (*volatile shower)(unsigned long) = show;
static void nothing(long value) {}
static void (*volatile idler)(long) = nothing;

static long widen(long a, long b, long c, long d, long e, long f, long g, long h, unsigned narrow) {
  unsigned long wide = narrow;
  idler(a);
  shower(wide);
  idler(0);
  return 1;
}
static long ignore(long a, long b, long c, long d, long e, long f, long g, long h, long wide) { return 1; }

static long (*volatile widener)(long, long, long, long, long, long, long, long, unsigned) = widen;
static long (*volatile ignorer)(long, long, long, long, long, long, long, long, long) = ignore;

int main(void) {
  ignorer(1, 2, 3, 4, 5, 6, 7, 8, -1);  // Leaves ones in the place of the last argument.
  widener(1, 2, 3, 4, 5, 6, 7, 8, 42);
  return 0;
}
