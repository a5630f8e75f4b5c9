#include "check.h"

long mixes(long a, long b);
int divides(int a, int b);
long in_memory(long* at);
double doubles(double x);
long clobbers(long kept);
double special(double x, double y);
int goes_round(int count);

// At -O2 these stay in callee-saved registers.
__attribute__((optimize("O2"), noipa)) static long keepsRegisters(long a, long b, long c, double d) {
  return clobbers(a) + (long)doubles(1) + a * b + b * c + (long)d;
}

int main(void) {
  long word;
  CHECK(mixes(10, 20) == 38 && divides(47, 10) == 47 && in_memory(&word) == 5 + (2L << 32));
  CHECK(doubles(1.5) == -3 && goes_round(9) == 9 && keepsRegisters(2, 3, 4, 5) == 25);
#ifdef __x86_64__
  for (int round = 0; round < 10; round++) CHECK(special(10, 3) == 18);
#endif
}
