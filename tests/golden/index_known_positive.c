// x86-64: the loop has no movslq; both subscripts come from a 16-bit load. AArch64: no separate sxtw.
unsigned index_known_positive(const unsigned short *next, const int *keys, int key, unsigned mask) {
  unsigned at = next[0];
  do {
    if (keys[at] == key) break;
    at = next[at & mask];
  } while (at > 9);
  return at;
}
