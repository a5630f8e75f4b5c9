// The work of product_float.sy, as loops for the peers.
int getint(void);
void putfarray(int, float*);

static float a[600][600];
static float b[600][600];
static float c[600][600];

int main(void) {
  int rounds = getint();
  for (int i = 0; i < 600; i++) {
    for (int j = 0; j < 600; j++) {
      a[i][j] = (i * 7 + j * 3) % 11 - 5;
      b[i][j] = ((i * 5 + j * j) % 13 - 6) / 128.0f;
    }
  }
  for (; rounds > 0; rounds--) {
    for (int i = 0; i < 600; i++) {
      for (int j = 0; j < 600; j++) {
        float sum = 0;
        for (int k = 0; k < 600; k++) sum += a[i][k] * b[k][j];
        c[i][j] = sum;
      }
    }
    for (int i = 0; i < 600; i++) {
      for (int j = 0; j < 600; j++) {
        a[i][j] = c[i][j] * 0.125f + 1;
      }
    }
  }
  putfarray(16, a[77]);
  return 0;
}
