// Each call's argument comes from one add/lea (+8, +16) straight into x0/rdi inside the loop; at most 2 of x19-x28 or rbx/rbp/r12-r15 are used.
// Exercises machine-sink.fold-copy.
extern void touch(long *p);
void sink_fold_arg(long *s, int n) {
  while (n > 0) { touch(s + 1); touch(s + 2); n = n - 1; }
}
