// Stack that is allocated, shared or copied keeps its meaning when functions are inlined and loops are rearranged.
#include <stdio.h>
#include <string.h>

static void touch(char *bytes, int n) { memset(bytes, n & 7, n); }
static void (*volatile fill)(char *, int) = touch;

// A million rounds of 4 KB overflow the stack unless each is freed.
static inline __attribute__((always_inline)) int scratch(int n) {
  char bytes[4096 + n % 2];
  fill(bytes, n % 16 + 1);
  return bytes[0];
}

// Each level's array must outlive the levels below it.
static int chain(int n, const int *above) {
  int mine[n + 1];
  mine[0] = *above + n;
  return n == 0 ? *above + mine[0] : chain(n - 1, mine);
}

static int pick(int k) {
  int table[8];
  for (int i = 0; i < 8; i++) table[i] = i * k;
  return table[k & 7];
}

// The loop never stores through the stale pointer, whose bytes belong to another array by then.
__attribute__((noinline)) int stale(int n, int never) {
  int *old, total = 0;
  {
    int gone[4];
    gone[n & 3] = 1;
    total += gone[n & 3];
    old = gone;
  }
  {
    int live[4] = {0};
    for (int i = 0; i < n; i++) {
      live[i & 3] += i;
      if (i == never) *old = i;
    }
    total += live[0] + live[n & 3];
  }
  return total;
}

static long double steps(int n) { return n < 2 ? n + 0.5L : steps(n - 1) + steps(n - 2); }

// A copy of the union carries all 16 bytes, whichever member was read.
union wide { long double number; unsigned char bytes[16]; };
__attribute__((noinline)) int copyWide(const union wide *from, union wide *to) {
  union wide local = *from;
  *to = local;
  return local.number > 1;
}

int main(void) {
  int sum = 0, one = 1;
  for (int i = 0; i < 1000000; i++) sum += scratch(i) + pick(i & 15);
  union wide from = {2}, to = {0};
  from.bytes[12] = 9;
  int isLarge = copyWide(&from, &to);
  printf("%d %d %d %.1Lf %d %d\n", sum, chain(5, &one), stale(10, -1), steps(20), isLarge, to.bytes[12]);
  return 0;
}
