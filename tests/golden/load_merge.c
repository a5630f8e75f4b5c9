// Both targets: one 32-bit load, and a byte swap at most.
unsigned load_merge(const unsigned char *p) {
  return (unsigned)p[0] << 24 | p[1] << 16 | p[2] << 8 | p[3];
}
