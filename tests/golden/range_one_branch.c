// Both targets: one conditional branch tests both ends of the range.
extern void hit(void);
void range_one_branch(int delta) {
  if (delta > -33 && delta < 32) hit();
}
