// Finite differences for an electromagnetic field.
#include <stdio.h>
#include <stdlib.h>

enum { N = 400 };

__attribute__((noinline)) void kernel(int n, double X[N][N], double Y[N][N], double H[N][N]) {
  for (int t = 0; t < 100; t++) {
    for (int j = 0; j < n; j++) {
      Y[0][j] = t % 7;
    }
    for (int i = 1; i < n; i++) {
      for (int j = 0; j < n; j++) {
        Y[i][j] = Y[i][j] - 0.5 * (H[i][j] - H[i - 1][j]);
      }
    }
    for (int i = 0; i < n; i++) {
      for (int j = 1; j < n; j++) {
        X[i][j] = X[i][j] - 0.5 * (H[i][j] - H[i][j - 1]);
      }
    }
    for (int i = 0; i < n - 1; i++) {
      for (int j = 0; j < n - 1; j++) {
        H[i][j] = H[i][j] - 0.7 * (X[i][j + 1] - X[i][j] + Y[i + 1][j] - Y[i][j]);
      }
    }
  }
}

int main(void) {
  int n, rounds;
  if (scanf("%d %d", &n, &rounds) != 2) return 1;
  double(*X)[N] = calloc(1, sizeof(double[N][N]));
  double(*Y)[N] = calloc(1, sizeof(double[N][N]));
  double(*H)[N] = calloc(1, sizeof(double[N][N]));
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      X[i][j] = (i * 7 + j * j * 3) % 101 / 101.0;
      Y[i][j] = (i * 9 + j * j * 4) % 101 / 101.0;
      H[i][j] = (i * 11 + j * j * 5) % 101 / 101.0;
    }
  }
  while (rounds-- > 0) kernel(n, X, Y, H);
  double total = 0;
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      total = total + H[i][j] * ((i + j) % 3);
    }
  }
  printf("%a\n", total);
  return 0;
}
