// x86-64: the compare has a byte of memory as its operand, so there is one load. AArch64: two ldrb and one cmp.
extern void hit(void);
void narrow_cmp_mem(const unsigned char *a, const unsigned char *b) {
  if (a[3] == b[5]) hit();
}
