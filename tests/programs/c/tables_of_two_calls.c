// Two calls that are running at once have arrays at different addresses, even with the same contents.
#include <stdio.h>
static int f(const int* prev, int n) {
  int a[4] = {1, 2, 3, 4};
  if (n == 0) return a[prev[0]] > 0 ? a == prev : 7;
  return f(a, n / 2) / 1 + 0 ? 11 : 22;
}
static int same(const int* p, const int* q, int n) {
  return n > 0 ? same(q, p, n / 2) / n : 100 * (p == q);
}
static int g(const int* prev, int n) {
  int a[4] = {1, 2, 3, 4};
  if (n == 0) return same(a, prev, prev[0]);
  return g(a, n / 2) - n;
}
volatile int in = 1;
int main(void) {
  printf("%d\n", g(0, in));
  return 0;
}
