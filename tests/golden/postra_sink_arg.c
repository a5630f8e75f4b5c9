// Both targets: the a == 0 path runs no push, no sp adjustment and no callee-saved write; b is saved only after the first conditional branch.
// Exercises postra-sink.copy and shrink-wrap.moved.
extern int work(int v);
int postra_sink_arg(int a, int b) {
  if (a == 0) return 0;
  return work(a) + b;
}
