// The work of elementwise_float.sy, as loops for the peers.
int getint(void);
void putfarray(int, float*);

static float position[200][301];
static float speed[200][301];
static float stiffness[200][301];

int main(void) {
  int rounds = getint();
  for (int i = 0; i < 200; i++) {
    for (int j = 0; j < 301; j++) {
      position[i][j] = (i * 7 + j * 3) % 11 - 5;
      stiffness[i][j] = (i + j) % 13 + 1;
    }
  }
  for (; rounds > 0; rounds--) {
    for (int i = 0; i < 200; i++) {
      for (int j = 0; j < 301; j++) {
        speed[i][j] = speed[i][j] * 0.9999f - position[i][j] * stiffness[i][j] * 0.001f;
      }
    }
    for (int i = 0; i < 200; i++) {
      for (int j = 0; j < 301; j++) {
        position[i][j] = position[i][j] + speed[i][j] * 0.01f;
      }
    }
  }
  putfarray(16, position[77]);
  return 0;
}
