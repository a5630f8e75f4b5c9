// Variable-length arrays: their sizes are fixed where they are declared, and they are freed however a scope is left.
#include <alloca.h>
#include <stdio.h>

static int trace(int rows, int columns, int grid[rows][columns]);
static int trace(int rows, int columns, int grid[*][*]);
static int trace(int rows, int columns, int grid[rows][columns++]) {
  int sum = 0;
  for (int i = 0; i < rows; i++) sum += grid[i][i];
  return sum + columns + (int)sizeof *grid;
}

static void touch(char *bytes, int size) { bytes[0] = bytes[size - 1] = 1; }
static void (*volatile use)(char *, int) = touch;

// 4,000 MiB in all, unless each is freed.
static int churn(int size) {
  int rounds = 0;
  for (int i = 0; i < 2000; i++) {
    char block[size];
    use(block, size);
    rounds += block[0];
    if (i % 2) continue;
    while (1) {
      char inner[size];
      use(inner, size);
      break;
    }
  }
again:;
  char last[size];
  use(last, size);
  if (++rounds < 3000) goto again;
  return rounds;
}

int main(int count, char **words) {
  int n = count + 2;
  typedef int row[n];
  n = 100;
  row grid[count + 1];
  for (int i = 0; i < 6; i++) grid[i / 3][i % 3] = i;
  row *next = grid + 1;
  printf("%zu %zu %td %d\n", sizeof grid, sizeof(row[2]), next - grid, (*next)[1]);
  printf("%d %d\n", trace(2, 3, grid), ((int(*)[count + 1]) grid)[2][0]);
  size_t size = sizeof(char[n++]);
  __typeof__(grid) twin;
  printf("%zu %d %zu\n", size, n, sizeof twin);
  _Alignas(64) char aligned[n];
  char *kept = alloca(n);
  printf("%d %d %d\n", (int)((size_t)aligned % 64), (int)((size_t)kept % 16), churn(count << 20));
}
