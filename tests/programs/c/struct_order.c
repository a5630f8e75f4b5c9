// A struct argument is read when its turn comes, even if a later argument changes it.
#include <stdio.h>
struct Small { int value; };
struct Large { long values[5]; };
struct Small small = {1};
struct Large large = {{2}};
static int spoil(void) { return small.value = large.values[0] = 9; }
static long digits(struct Small a, struct Large b, int c) { return a.value * 100 + b.values[0]++ * 10 + c; }
static struct Large reversed(struct Large from) {
  struct Large to;
  for (int i = 0; i < 5; i++) to.values[i] = from.values[4 - i];
  return to;
}

int main(void) {
  printf("%ld ", digits(small, large, spoil()));
  digits(small, large, 0);
  large = reversed(large);
  printf("%ld %ld\n", large.values[4], (small.value ? reversed(large) : large).values[0]);
}
