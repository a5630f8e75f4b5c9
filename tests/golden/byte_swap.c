// Both targets: one bswap, movbe or rev.
unsigned byte_swap(unsigned x) {
  return x << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24;
}
