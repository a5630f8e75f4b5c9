// No subscript here overflows, although the sums that the optimiser might make of their parts would.
#include <limits.h>
#include <stdio.h>
#include <sys/mman.h>

#define APART __attribute__((noipa))

APART static int last(char *p, int start, int length) { return p[start + (length - 1)]; }
APART static int last_two(char *p, int start, int length) { return p[start + (length - 1)] * p[start + (length - 2)]; }
APART static int first(char *end, int a, int b) { return end[a + (b + 1)]; }
APART static int before(char *p, unsigned count) { return p[(int)(count - 1)]; }

APART static int pairs(char *p, int top, int count) {
  int sum = 0;
  for (int i = top; count > 0; count--, i -= 2) {
    if (i < top) sum += p[i + 1];
    sum = sum * 3 + p[i];
  }
  return sum;
}

int main(void) {
  long size = INT_MAX + 1L;
  char *p = mmap(0, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  for (int i = 1; i <= 9; i++) p[size - i] = i + 1;
  p[0] = 77;
  printf("%d %d %d\n", last(p, INT_MAX, 1), last_two(p, 1 << 30, 1 << 30), first(p + size, INT_MIN, -1));
  printf("%d %d\n", before(p, size), pairs(p, INT_MAX, 4));
}
