// Both targets: no instruction mentions rsp/sp before the first conditional branch, nor anywhere on the n < 4 path.
// Exercises shrink-wrap.moved.
extern void fill(int *p);
int shrink_wrap_array(int n) {
  int buf[32];
  if (n < 4) return n;
  fill(buf);
  return buf[1] + buf[7];
}
