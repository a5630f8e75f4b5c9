// A dividend that is known to lie at one end of its type gets a sequence made for that range.
#include <limits.h>
#include <stdio.h>

#define SHOW(x) printf("%ld %ld %ld %ld %ld\n", (long)(x / 19), (long)(x % 19), (long)(x / -7), (long)(x % 1000000007), (long)(x / 16))

#define TRY(type, least, most)            \
  do {                                    \
    volatile type values[] = {least, least + 1, -2, -1, 0, 1, most - 1, most}; \
    for (int i = 0; i < 8; i++) {         \
      type x = values[i];                 \
      if (x <= least) SHOW(x);            \
      if (x <= least + 1) SHOW(x);        \
      if (x >= -2 && x <= -1) SHOW(x);    \
      if (x >= most - 1) SHOW(x);         \
      if (x >= most) SHOW(x);             \
    }                                     \
  } while (0)

int main(void) {
  TRY(int, INT_MIN, INT_MAX);
  TRY(long, LONG_MIN, LONG_MAX);
  TRY(unsigned, 0U, UINT_MAX);
  TRY(unsigned long, 0UL, ULONG_MAX);
  return 0;
}
