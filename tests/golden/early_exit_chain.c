// Both targets: n is tested in its argument register (rdx/x2) and the n <= 0 path returns without touching the stack.
// Needs copy-prop.forward, postra-sink.copy, shrink-wrap.moved in turn.
extern long work(long v);
void early_exit_chain(long *p, long *q, long n) {
  if (n <= 0) return;
  *p = work(n);
  *q = work(n + 1);
}
