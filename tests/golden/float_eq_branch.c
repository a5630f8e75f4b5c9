// x86-64: ucomiss sets the flags; no mask goes through a general register. AArch64: one fcmp.
extern void hit(void);
void float_eq_branch(float a, float b) {
  if (a == b) hit();
}
