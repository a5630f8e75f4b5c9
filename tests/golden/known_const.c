// The constant 7 appears once, in the compare; the argument register w0/edi is not written again before work is reached.
// Exercises known-value.imm.
extern int work(int v);
int known_const(int a, int *p) {
  if (a == 7) { *p = 0; return work(7); }
  return a;
}
