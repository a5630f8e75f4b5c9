// The products of all pairs of columns, stored on both sides of the diagonal.
#include <stdio.h>
#include <stdlib.h>

enum { N = 700 };

__attribute__((noinline)) void kernel(int n, double A[N][N], double C[N][N]) {
  for (int i = 0; i < n - 1; i++) {
    C[i][i] = 1;
    for (int j = i + 1; j < n; j++) {
      C[i][j] = 0;
      for (int k = 0; k < n; k++) {
        C[i][j] = C[i][j] + A[k][i] * A[k][j];
      }
      C[j][i] = C[i][j];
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
