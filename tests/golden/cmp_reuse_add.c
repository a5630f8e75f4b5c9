// Both targets: no cmp, test or tst; the select or branch reads the flags set by the add/adds.
// Exercises peephole.cmp-zero.
long cmp_reuse_add(long a, long b, long c) {
  long d = a + b;
  if (d == 0) return c;
  return d;
}
