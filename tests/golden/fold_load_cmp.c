// x86-64: the compare has the memory operand 16(%rdi); there is no separate load and no sub. AArch64: one ldr and one cmp.
// Exercises peephole.cmp-only and peephole.fold-load.
extern void put(int v);
void fold_load_cmp(long *p, long a, long b) {
  if (p[2] < a * b) put(1);
}
