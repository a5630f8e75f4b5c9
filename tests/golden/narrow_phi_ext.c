// Both targets: the loop extends no register; the byte that it carries was already extended by its loads.
int narrow_phi_ext(const unsigned char *text, const unsigned char *other, long n) {
  unsigned char wanted = other[0];
  int found = 0;
  for (long i = 0; i < n; i++) {
    if (text[i] == wanted) wanted = other[++found];
  }
  return found;
}
