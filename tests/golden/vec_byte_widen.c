// Both targets: the loop is vectorised, although C computes its bytes as ints.
void vec_byte_widen(unsigned char *restrict out, const unsigned char *a, const unsigned char *b, int n) {
  for (int i = 0; i < n; i++) out[i] = (a[i] + b[i]) >> 1;
}
