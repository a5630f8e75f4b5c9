#include <execinfo.h>
#include <stdint.h>
#include <string.h>

#include "check.h"

long allocates(long size, long, long, long, long, long, long, long, long, long);
void frees_in_a_loop(long size);
void over_aligned(void);
void addresses(void);
long scopes(int leaves);
long keeps_overlapping_lifetimes(void);

static char* taken[3];
static int depthInMain;

static int depth(void) {
  void* frames[16];
  return backtrace(frames, 16);
}

// Every caller is one frame below main, and the unwinder has to get through it.
void take(char* room, long size, long alignment) {
  CHECK((uintptr_t)room % alignment == 0);
  memset(room, 0xEE, size);
  CHECK(depth() == depthInMain + 2);
  memmove(taken, taken + 1, 2 * sizeof *taken);
  taken[2] = room;
}

long many(long a, long b, long c, long d, long e, long f, long g, long h, long i, long j) {
  return a + b + c + d + e + f + g + h + i + j;
}

void look(void** frame, void* back) {
#ifdef __riscv
  frame -= 2;  // It points above the saved pair.
#endif
  void* frames[3];
  CHECK(backtrace(frames, 3) == 3 && frames[2] == back && frame[1] == back);
}

int main(void) {
  depthInMain = depth();
  for (long size = 8; size < 3000000; size = size * 7 + 1)
    CHECK(allocates(size, 1, 0, 0, 0, 0, 0, 0, 100, 2000) == 2146);
  frees_in_a_loop(1 << 20);
  over_aligned();
  addresses();
  CHECK(scopes(1) == 77 && scopes(0) == 77 && taken[1] == taken[2] && taken[0] != taken[1]);
  CHECK(keeps_overlapping_lifetimes() == 5);
}
