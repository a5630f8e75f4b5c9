#include <stdint.h>

#include "check.h"

struct __attribute__((packed)) Small {
  char tag;
  int value;
};
struct Large {
  _Alignas(64) long values[20];
};

long passes(struct Small* small, struct Large* large);

long receives(struct Small small, struct Large large, long more) {
  volatile uintptr_t address = (uintptr_t)&large;
  CHECK(address % 64 == 0);
  return small.value + large.values[0] + large.values[19] + more;
}

int main(void) {
  struct Small small[2] = {{0, 10}};
  CHECK(passes(small, &(struct Large){{200, [19] = 3000}}) == 6421);
}
