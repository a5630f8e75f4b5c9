// Products of a matrix and its transpose with vectors.
#include <stdio.h>
#include <stdlib.h>

enum { N = 1200 };

__attribute__((noinline)) void kernel(int n, double A[N][N], double X[2][N], double Y[2][N]) {
  for (int i = 0; i < n; i++) {
    Y[0][i] = A[0][i];
    Y[1][i] = A[i][0];
  }
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      X[0][i] = X[0][i] + A[i][j] * Y[0][j];
    }
  }
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      X[1][i] = X[1][i] + A[j][i] * Y[1][j];
    }
  }
  for (int i = 0; i < n; i++) {
    A[i][i] = (X[0][i] + X[1][i]) / 1000000;
  }
}

int main(void) {
  int n, rounds;
  if (scanf("%d %d", &n, &rounds) != 2) return 1;
  double(*A)[N] = calloc(1, sizeof(double[N][N]));
  double(*X)[N] = calloc(1, sizeof(double[2][N]));
  double(*Y)[N] = calloc(1, sizeof(double[2][N]));
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      A[i][j] = (i * 7 + j * j * 3) % 101 / 101.0;
    }
  }
  while (rounds-- > 0) kernel(n, A, X, Y);
  double total = 0;
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      total = total + A[i][j] * ((i + j) % 3);
    }
  }
  printf("%a\n", total);
  return 0;
}
