// Between the two calls: AArch64 has exactly one mov (saving x0); on x86-64 rdi is set from rax, not from the saved duplicate.
// Exercises copy-prop.redundant and copy-prop.forward.
extern long work(long v);
long copy_back_again(long a) {
  long r = work(a);
  work(r);
  return r;
}
