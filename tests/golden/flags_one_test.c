// Both targets: one test against a combined mask, and one conditional branch.
extern void plain(void);
void flags_one_test(const unsigned *flags) {
  if (*flags & 0x10 || *flags & 0x20 || *flags & 0x40) return;
  plain();
}
