// Multiplies each row by a matrix, through a work array.
#include <stdio.h>
#include <stdlib.h>

enum { N = 500 };

__attribute__((noinline)) void kernel(int n, double A[N][N], double C[N][N], double sum[N]) {
  for (int i = 0; i < n; i++) {
    for (int p = 0; p < n; p++) {
      sum[p] = 0;
      for (int s = 0; s < n; s++) {
        sum[p] = sum[p] + A[i][s] * C[s][p];
      }
    }
    for (int p = 0; p < n; p++) {
      A[i][p] = sum[p] / 256;
    }
  }
}

int main(void) {
  int n, rounds;
  if (scanf("%d %d", &n, &rounds) != 2) return 1;
  double(*A)[N] = calloc(1, sizeof(double[N][N]));
  double(*C)[N] = calloc(1, sizeof(double[N][N]));
  double* sum = calloc(1, sizeof(double[N]));
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      A[i][j] = (i * 7 + j * j * 3) % 101 / 101.0;
      C[i][j] = (i * 9 + j * j * 4) % 101 / 101.0;
    }
  }
  while (rounds-- > 0) kernel(n, A, C, sum);
  double total = 0;
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      total = total + A[i][j] * ((i + j) % 3);
    }
  }
  printf("%a\n", total);
  return 0;
}
