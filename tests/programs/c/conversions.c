// Each conversion gives the same answer folded by the front end as computed at run time.
#include <limits.h>
#include <stdio.h>
#define CHECK(From, number, To, format)             \
  do {                                              \
    static const To folded = (To)(From)(number);    \
    volatile From source = (From)(number);          \
    printf(format " ", folded);                     \
    if ((To)source != folded) printf("(differs) "); \
  } while (0)

int main(void) {
  CHECK(int, 200, char, "%d");
  CHECK(signed char, -3, unsigned long, "%lu");
  CHECK(unsigned char, 253, long, "%ld");
  CHECK(unsigned, UINT_MAX, long, "%ld");
  CHECK(long, 1L << 32, _Bool, "%d");
  CHECK(double, 0.25, _Bool, "%d");
  CHECK(double, -0.0, _Bool, "%d");
  CHECK(double, 3e9, unsigned, "%u");
  CHECK(float, 1.8e19, unsigned long, "%lu");
  CHECK(double, 250.9, unsigned char, "%d");
  CHECK(unsigned long, ULONG_MAX - 5, double, "%a");
  CHECK(long, 0x4000004000000001, float, "%a");
  CHECK(unsigned short, 65535, float, "%a");
  CHECK(double, 0.1, float, "%a");
  printf("\n%d %d %d %d %zu %zu\n", -1 < 1U, -1L < 1U, -1LL < 1UL, '\xff' < 0, sizeof 2147483648, sizeof 0x80000000);

  unsigned char byte = 250;
  _Bool flag = 0;
  short narrow = -32768;
  byte += 10.7;
  flag--;
  flag += 2;
  narrow >>= 2L;
  narrow /= 3U;
  printf("%d %d %d %s\n", byte, flag, narrow, "\101\x42\u00e9" u8"\"");
}
