#include <setjmp.h>
#include <string.h>

#include "check.h"

long survives(jmp_buf buffer);
long keeps_the_first_round(jmp_buf buffer);

static jmp_buf buffer;
static long counter;

long next(void) {
  return ++counter;
}

// A tail call would let this overwrite the frame that it goes back to.
void leave(long value) {
  char scribble[512];
  memset(scribble, (int)value, sizeof scribble);
  longjmp(buffer, scribble[9] | 1);
}

int main(void) {
  CHECK(survives(buffer) == 105);
  CHECK(keeps_the_first_round(buffer) == 29);
}
