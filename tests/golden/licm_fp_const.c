// Both targets: the loop body has no constant-pool reference, adrp or constant build; both constants are in registers before it.
// Exercises machine-licm.hoist and machine-licm.unfold-load.
void licm_fp_const(double *v, long *next, long i) {
  while (i) { v[i] = v[i] * 1.2345 + 6.789; i = next[i]; }
}
