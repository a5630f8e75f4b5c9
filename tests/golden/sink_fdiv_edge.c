// Both targets: the only divsd/fdiv comes after the first conditional branch, on the path that does not call slow.
// Exercises machine-sink.split-edge.
extern double slow(void);
double sink_fdiv_edge(double a, double b, int c) {
  double r = a / b;
  if (c) r = slow();
  return r + 1.0;
}
