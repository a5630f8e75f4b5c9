// Both targets: the c == 0 path runs no push and no sp adjustment; a is saved only on the path that calls work.
// Needs a live-range split before shrink-wrap.moved.
extern void work(void);
long beyond_wrap_join(int c, long a) {
  if (c) work();
  return a;
}
