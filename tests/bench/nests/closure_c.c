// Shortest paths between all pairs, in a flattened matrix.
#include <stdio.h>
#include <stdlib.h>

enum { N = 800 };

__attribute__((noinline)) void kernel(int n, int D[N * N], double A[N][N]) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      D[i * n + j] = A[i][j] * 1000 + 1;
    }
  }
  for (int k = 0; k < n; k++) {
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < n; j++) {
        if (D[i * n + k] + D[k * n + j] < D[i * n + j]) D[i * n + j] = D[i * n + k] + D[k * n + j];
      }
    }
  }
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      A[i][j] = D[i * n + j] / 16.0;
    }
  }
}

int main(void) {
  int n, rounds;
  if (scanf("%d %d", &n, &rounds) != 2) return 1;
  int* D = calloc(1, sizeof(int[N * N]));
  double(*A)[N] = calloc(1, sizeof(double[N][N]));
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      A[i][j] = (i * 7 + j * j * 3) % 101 / 101.0;
    }
  }
  while (rounds-- > 0) kernel(n, D, A);
  double total = 0;
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      total = total + A[i][j] * ((i + j) % 3);
    }
  }
  printf("%a\n", total);
  return 0;
}
