// LU decomposition by rows, without pivoting.
#include <stdio.h>
#include <stdlib.h>

enum { N = 800 };

__attribute__((noinline)) void kernel(int n, double A[N][N]) {
  for (int i = 0; i < n; i++) {
    A[i][i] = A[i][i] + n;
  }
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < i; j++) {
      for (int k = 0; k < j; k++) {
        A[i][j] = A[i][j] - A[i][k] * A[k][j];
      }
      A[i][j] = A[i][j] / A[j][j];
    }
    for (int j = i; j < n; j++) {
      for (int k = 0; k < i; k++) {
        A[i][j] = A[i][j] - A[i][k] * A[k][j];
      }
    }
  }
}

int main(void) {
  int n, rounds;
  if (scanf("%d %d", &n, &rounds) != 2) return 1;
  double(*A)[N] = calloc(1, sizeof(double[N][N]));
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      A[i][j] = (i * 7 + j * j * 3) % 101 / 101.0;
    }
  }
  while (rounds-- > 0) kernel(n, A);
  double total = 0;
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      total = total + A[i][j] * ((i + j) % 3);
    }
  }
  printf("%a\n", total);
  return 0;
}
