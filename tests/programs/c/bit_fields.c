// Layout, promotion, initialisation and assignment of bit-fields. The output is gcc's on both targets.
#include <stdio.h>
#include <string.h>

struct plain { char tag; int low : 5, wide : 28; unsigned flag : 1; _Bool truth : 1; char after; };
struct __attribute__((packed)) tight { char tag : 3; long span : 64; unsigned rest : 22; };
#pragma pack(push, 2)
struct paired { char tag; int a : 20, b : 20; long whole; };
#pragma pack(pop)
struct huge { unsigned first : 3; __int128 value : 100; unsigned __int128 small : 7; };
union overlay { unsigned nibble : 4; int word; };
enum colour { red, green, blue };
struct painted { enum colour colour : 2; int : 0; signed char depth : 3; };

static struct plain global = {'t', -3, 1 << 26, 1, 7, 'a'};
static struct tight packed = {-1, 0x1122334455667788, 0x2aaaaa};

static void dump(const char *name, const void *object, size_t size) {
  printf("%s %zu:", name, size);
  for (size_t i = 0; i < size; i++) printf(" %02x", ((const unsigned char *)object)[i]);
  puts("");
}

int main(int count, char **words) {
  dump("global", &global, sizeof global);
  dump("packed", &packed, sizeof packed);
  struct paired paired;
  memset(&paired, 0, sizeof paired);
  paired.a = -count;
  paired.b = 5;
  dump("paired", &paired, sizeof paired);

  struct plain local = {.wide = count, .low = 15, .after = 'z'};
  printf("%d %d", local.low++, local.wide);
  printf(" %d %d", local.low, local.flag = 3);
  printf(" %d %d %c\n", local.flag - 2 < 0, local.truth = 4, local.after);
  local.low /= -2;
  packed.span += count;
  packed.rest <<= 1;
  printf("%d %lx %x %d\n", local.low, (long)packed.span, packed.rest, packed.tag);

  struct huge huge = {7, -((__int128)count << 90), 127};
  huge.small++;
  printf("%d %lx %d\n", huge.first, (long)(huge.value >> 64), (int)huge.small);
  union overlay overlay = {.word = 0x1234};
  volatile struct painted painted = {blue, -4};
  painted.depth--;
  printf("%d %d %d %zu\n", overlay.nibble, painted.colour, painted.depth, sizeof painted);
}
