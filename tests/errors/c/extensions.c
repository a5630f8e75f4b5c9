struct bits { float real : 2; int wide : 33; int named : 0; int fine : 3; } bits;
int *address = &bits.fine;
int global = 1, table[global];
int lonely __attribute__((alias("nobody")));
int unknown __attribute__((shiny));
int old __attribute__((deprecated("use new")));
void keep(void *) __attribute__((nonnull));
__attribute__((warn_unused_result)) int result(int n) {
  goto past;
  int sized[n];
past:
  goto inside;
  n = ({ inside: old; });
  switch (n) { case 1 ... 5: case 4: break; }
  result(_Generic(n, long: 1));
  result(1);
  __asm__("" : "r"(n));
  __asm__("%3" : : "i"(1));
  __asm__("" : : "i"(n));
  __asm__("" : : : "nonsense");
  static int fixed[n];
  char tiny = 300;
  __builtin_printf("%s %ld\n", n, n);
  return __atomic_load_n(n, 0) + sizeof bits.fine;
}
