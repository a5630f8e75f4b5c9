// The work of elementwise_int.sy, as loops for the peers.
int getint(void);
void putarray(int, int*);

static int state[250][250];
static int step[250][250];
static int total[250][250];

int main(void) {
  int rounds = getint();
  for (int i = 0; i < 250; i++) {
    for (int j = 0; j < 250; j++) {
      state[i][j] = i * 250 + j;
      step[i][j] = (i + j) % 13 + 1;
    }
  }
  for (; rounds > 0; rounds--) {
    for (int i = 0; i < 250; i++) {
      for (int j = 0; j < 250; j++) {
        state[i][j] = (state[i][j] * 171 + step[i][j]) % 30269;
      }
    }
    for (int i = 0; i < 250; i++) {
      for (int j = 0; j < 250; j++) {
        total[i][j] = total[i][j] + state[i][j] / 7 - step[i][j];
      }
    }
  }
  putarray(16, total[77]);
  return 0;
}
