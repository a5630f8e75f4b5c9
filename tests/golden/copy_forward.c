// Both targets: before the call, p[0] is loaded through rdi/x0 and n * 3 reads rsi/x1, not the callee-saved duplicates.
// Exercises copy-prop.forward.
extern long work(long v, long w);
long copy_forward(long *p, long n) {
  long r = work(p[0], n * 3);
  p[1] = r;
  return r + n;
}
