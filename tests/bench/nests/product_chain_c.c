// Two matrix products in a row, with scaling.
#include <stdio.h>
#include <stdlib.h>

enum { N = 520 };

__attribute__((noinline)) void kernel(int n, double A[N][N], double B[N][N], double C[N][N], double D[N][N], double T[N][N]) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      T[i][j] = 0;
      for (int k = 0; k < n; k++) {
        T[i][j] = T[i][j] + 1.5 * A[i][k] * B[k][j];
      }
    }
  }
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      D[i][j] = D[i][j] * 0.25;
      for (int k = 0; k < n; k++) {
        D[i][j] = D[i][j] + T[i][k] * C[k][j] / 1024;
      }
    }
  }
}

int main(void) {
  int n, rounds;
  if (scanf("%d %d", &n, &rounds) != 2) return 1;
  double(*A)[N] = calloc(1, sizeof(double[N][N]));
  double(*B)[N] = calloc(1, sizeof(double[N][N]));
  double(*C)[N] = calloc(1, sizeof(double[N][N]));
  double(*D)[N] = calloc(1, sizeof(double[N][N]));
  double(*T)[N] = calloc(1, sizeof(double[N][N]));
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      A[i][j] = (i * 7 + j * j * 3) % 101 / 101.0;
      B[i][j] = (i * 9 + j * j * 4) % 101 / 101.0;
      C[i][j] = (i * 11 + j * j * 5) % 101 / 101.0;
      D[i][j] = (i * 13 + j * j * 6) % 101 / 101.0;
    }
  }
  while (rounds-- > 0) kernel(n, A, B, C, D, T);
  double total = 0;
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      total = total + D[i][j] * ((i + j) % 3);
    }
  }
  printf("%a\n", total);
  return 0;
}
