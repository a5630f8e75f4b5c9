// Both targets: no constant is put in a register before the first conditional branch; each is built only on the path returning it.
// Exercises machine-sink.split-edge for cheap instructions.
extern int step(int v);
int sink_const_phi(int a, int b) {
  if (a < 0) return 123456789;
  if (b < 0) return 987654321;
  return step(a) + 1;
}
