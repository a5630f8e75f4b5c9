// The work of product_int.sy, as loops for the peers.
int getint(void);
void putarray(int, int*);

static int a[500][500];
static int b[500][500];
static int c[500][500];

int main(void) {
  int rounds = getint();
  for (int i = 0; i < 500; i++) {
    for (int j = 0; j < 500; j++) {
      a[i][j] = (i * 7 + j * 3) % 11 - 5;
      b[i][j] = (i * 5 + j * j) % 13 - 6;
    }
  }
  for (; rounds > 0; rounds--) {
    for (int i = 0; i < 500; i++) {
      for (int j = 0; j < 500; j++) {
        int sum = 0;
        for (int k = 0; k < 500; k++) sum += a[i][k] * b[k][j];
        c[i][j] = sum;
      }
    }
    for (int i = 0; i < 500; i++) {
      for (int j = 0; j < 500; j++) {
        a[i][j] = c[i][j] % 1009;
      }
    }
  }
  putarray(16, a[77]);
  return 0;
}
