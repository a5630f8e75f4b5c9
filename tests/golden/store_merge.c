// Both targets: one 32-bit store, and no shift.
void store_merge(unsigned char *p, unsigned word) {
  p[0] = word;
  p[1] = word >> 8;
  p[2] = word >> 16;
  p[3] = word >> 24;
}
