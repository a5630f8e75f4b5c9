// A five-point stencil, stepped through time.
#include <stdio.h>
#include <stdlib.h>

enum { N = 500 };

__attribute__((noinline)) void kernel(int n, double A[N][N], double B[N][N]) {
  for (int t = 0; t < 100; t++) {
    for (int i = 1; i < n - 1; i++) {
      for (int j = 1; j < n - 1; j++) {
        B[i][j] = 0.2 * (A[i][j] + A[i][j - 1] + A[i][j + 1] + A[i + 1][j] + A[i - 1][j]);
      }
    }
    for (int i = 1; i < n - 1; i++) {
      for (int j = 1; j < n - 1; j++) {
        A[i][j] = 0.2 * (B[i][j] + B[i][j - 1] + B[i][j + 1] + B[i + 1][j] + B[i - 1][j]);
      }
    }
  }
}

int main(void) {
  int n, rounds;
  if (scanf("%d %d", &n, &rounds) != 2) return 1;
  double(*A)[N] = calloc(1, sizeof(double[N][N]));
  double(*B)[N] = calloc(1, sizeof(double[N][N]));
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      A[i][j] = (i * 7 + j * j * 3) % 101 / 101.0;
      B[i][j] = (i * 9 + j * j * 4) % 101 / 101.0;
    }
  }
  while (rounds-- > 0) kernel(n, A, B);
  double total = 0;
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      total = total + A[i][j] * ((i + j) % 3);
    }
  }
  printf("%a\n", total);
  return 0;
}
