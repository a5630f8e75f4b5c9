// A symmetric rank-k update of the lower triangle.
#include <stdio.h>
#include <stdlib.h>

enum { N = 600 };

__attribute__((noinline)) void kernel(int n, double A[N][N], double C[N][N]) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < i + 1; j++) {
      C[i][j] = C[i][j] * 0.5;
    }
    for (int k = 0; k < n; k++) {
      for (int j = 0; j < i + 1; j++) {
        C[i][j] = C[i][j] + 0.125 * A[i][k] * A[j][k];
      }
    }
  }
}

int main(void) {
  int n, rounds;
  if (scanf("%d %d", &n, &rounds) != 2) return 1;
  double(*A)[N] = calloc(1, sizeof(double[N][N]));
  double(*C)[N] = calloc(1, sizeof(double[N][N]));
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      A[i][j] = (i * 7 + j * j * 3) % 101 / 101.0;
      C[i][j] = (i * 9 + j * j * 4) % 101 / 101.0;
    }
  }
  while (rounds-- > 0) kernel(n, A, C);
  double total = 0;
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      total = total + C[i][j] * ((i + j) % 3);
    }
  }
  printf("%a\n", total);
  return 0;
}
