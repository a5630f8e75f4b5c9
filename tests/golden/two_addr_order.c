// x86-64: no register-to-register mov; the multiply that reads a runs before the sar that destroys it. AArch64: no register-to-register mov.
// Exercises two-address.sink-tied or two-address.hoist-kill.
long two_addr_order(long *p, long b) {
  long a = *p;
  long x = a >> 5;
  long y = a * 1000;
  return x + y * b;
}
