// Both targets: no multiply (imul, mul, madd, smull) runs on the c != 0 path; the first conditional branch precedes them all.
// Exercises machine-sink.split-edge and machine-sink.sink.
extern int step(int v);
int sink_chain_edge(int a, int b, int c) {
  int r = a * b + a / 7;
  if (c) r = step(c);
  return step(r) + 1;
}
