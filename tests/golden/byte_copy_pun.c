// Both targets: one move between register banks, and no stack.
unsigned long byte_copy_pun(double value) {
  unsigned long bits;
  for (int i = 0; i < 8; i++) ((char *)&bits)[i] = ((char *)&value)[i];
  return bits;
}
