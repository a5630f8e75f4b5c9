// Both targets: the load at offset 12 comes after the first conditional branch, on the path that does not call slow.
// Exercises machine-sink.load.
extern int slow(void);
int sink_load_edge(int *p, int c) {
  int r = p[3];
  if (c) r = slow();
  return r * 5;
}
