// Exactly one of rbx/rbp/r12-r15 or x19-x28 is used; the returned int is the low half of the sign-extended register.
// Exercises peephole.ext-reuse.
extern int get(void);
extern void put(long w);
int ext_reuse(void) {
  int i = get();
  long w = i;
  put(w);
  put(w);
  return i;
}
