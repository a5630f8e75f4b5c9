// Without a prototype, a call must still tell a variadic function how many vector registers it uses.
// RISC-V passes unnamed floats in other registers, so there no such call can work.
#ifdef __riscv
#include <stdio.h>
#else
int printf();
#endif

static int zero(void) { return 0; }

int main(void) {
  int (*volatile clear_result_register)(void) = zero;
  clear_result_register();
  printf("%.1f %.1f\n", 1.5, 2.5f);
  return 0;
}
