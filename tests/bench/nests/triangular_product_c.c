// The product with a unit triangular matrix, in place.
#include <stdio.h>
#include <stdlib.h>

enum { N = 600 };

__attribute__((noinline)) void kernel(int n, double A[N][N], double B[N][N]) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      for (int k = i + 1; k < n; k++) {
        B[i][j] = B[i][j] + A[k][i] * B[k][j];
      }
      B[i][j] = B[i][j] / 256;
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
      total = total + B[i][j] * ((i + j) % 3);
    }
  }
  printf("%a\n", total);
  return 0;
}
