// No cmp, test or tst; the signed branch reads the flags set by the and/ands.
// Exercises peephole.cmp-zero.
extern void put(int v);
void cmp_reuse_and(int a, int b) {
  int d = a & b;
  if (d > 0) put(d);
}
