// Both targets: the loop is vectorised, although its test is at the bottom and counts down to zero.
void vec_do_while(unsigned *p, unsigned n, unsigned cut) {
  do {
    *p = *p > cut ? *p - cut : 0;
    p++;
  } while (--n);
}
