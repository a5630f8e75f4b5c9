// A volatile struct is copied word by word, wherever a struct can be copied.
#include <stdio.h>

struct odd { char bytes[3]; };
struct mixed { volatile short flag; double value; long more[20]; };

volatile struct odd device = {{1, 2, 3}};
struct mixed shared = {4, 5.5, {[19] = 6}};

static int sum(struct odd copy) { return copy.bytes[0] + copy.bytes[1] + copy.bytes[2]; }
static struct mixed read_shared(void) { return shared; }

int main(void) {
  struct odd before = device;
  struct odd after = device = (struct odd){{7, 8, 9}};
  struct mixed local = read_shared();
  local.flag++;
  shared = sum(before) ? local : shared;
  printf("%d %d %d %d %.1f %ld\n", sum(before), sum(after), sum(device), shared.flag, shared.value, shared.more[19]);
  return 0;
}
