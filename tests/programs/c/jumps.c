// Jumps into loops and blocks. A scalar whose declaration is skipped still reads as zero.
#include <stdio.h>
static void copy(char* to, const char* from, int count) {
  int rounds = (count + 3) / 4;
  switch (count % 4) {
    case 0: do { *to++ = *from++;
    case 3:      *to++ = *from++;
    case 2:      *to++ = *from++;
    case 1:      *to++ = *from++;
            } while (--rounds > 0);
  }
}

static int skipped(long which) {
  switch (which) {
    int never = 5;
    case 1L << 40: return never + 1;
    default: goto inside;
  }
  for (int i = 7; i < 3; i++) {
  inside:
    which += 10 + i;
  }
  return (int)which;
}

int main(void) {
  char text[16] = "";
  copy(text, "irreducible", 11);
  printf("%s %d %d\n", text, skipped(1L << 40), skipped(0));
}
