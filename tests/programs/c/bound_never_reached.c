// The loop ends by exit, long before a bound that is too large to turn into an address.
#include <stdio.h>
#include <stdlib.h>
struct P {
  long a, b;
} p[10];
volatile long in = (1L << 60) + 2;
static void see(long v) {
  printf("%ld\n", v);
  if (v == 5) exit(0);
}
int main(void) {
  for (int i = 0; i < 10; i++) p[i].a = i;
  void (*volatile f)(long) = see;
  long n = in;
  for (long i = 0; i < n; i++) f(p[i].a);
  return 1;
}
