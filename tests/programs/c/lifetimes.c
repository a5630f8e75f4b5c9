// Variables of disjoint scopes share the stack, and those that a jump leads back to keep their values.
#include <stdio.h>
#include <string.h>

struct big { char bytes[1 << 20]; };
static int fill(char *bytes, int n) { memset(bytes, n, 1 << 20); return bytes[n]; }
static int (*volatile use)(char *, int) = fill;
static struct big made(int n) { struct big big; use(big.bytes, n); return big; }
static struct big (*volatile make)(int) = made;

#define CASE(n) case n: { char bytes[1 << 20]; return use(bytes, n); } case n + 10: return make(n).bytes[n];
static int choose(int n) {
  switch (n) { CASE(0) CASE(1) CASE(2) CASE(3) CASE(4) CASE(5) CASE(6) CASE(7) CASE(8) CASE(9) }
  return -1;
}

static int revisit(int n) {
  {
    int *earlier = NULL;
  again:
    if (earlier) {
      char other[1 << 20];
      use(other, 9);
      return *earlier;
    }
    int later[2] = {n, n};
    earlier = later;
    goto again;
  }
}

static int bypass(int n) {
  switch (n) {
    int skipped[4];
    case 1:
      skipped[0] = 7;
      {
        char other[1 << 20];
        use(other, 9);
      }
      return ((volatile int *)skipped)[0];
  }
  return 0;
}

int main(void) { printf("%d %d %d %d\n", choose(3), choose(14), revisit(5), bypass(1)); }
