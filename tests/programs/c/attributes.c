// The attributes and pragmas that change what a program does.
#include <stdio.h>

static void report(int *value) { printf("~%d ", *value); }
#define TRACKED __attribute__((cleanup(report))) int

static int leave(int how) {
  TRACKED outer = 1;
  for (TRACKED i = 10; i < 12; i++) {
    TRACKED inner = 20 + how;
    if (how == 0) continue;
    if (how == 1) break;
    if (how == 2) goto out;
    return outer++;
  }
out:
  return 0;
}

__attribute__((constructor(200))) static void second(void) { printf("second "); }
__attribute__((constructor(101))) static void first(void) { printf("first "); }
__attribute__((destructor)) static void last(void) { puts("last"); }

int original = 4;
extern int other __attribute__((alias("original")));
static int increment(int n) { return n + 1; }
int successor(int) __attribute__((weak, alias("increment")));
int renamed(int) __asm__("successor");
extern int absent(void) __attribute__((weak));
#pragma weak missing
extern int missing;

static const int one __attribute__((used, section("numbers"))) = 1, two __attribute__((used, section("numbers"))) = 2;
extern const int __start_numbers[], __stop_numbers[];

typedef unsigned tiny __attribute__((mode(QI)));
typedef long loose __attribute__((aligned(1)));
struct spaced { char c; loose l; int i __attribute__((aligned(32))); };
enum __attribute__((packed)) small { little = 200 };
enum big { negative = -1, vast = 1L << 40 };
typedef union { int *i; long *l; } either __attribute__((transparent_union));
static int follow(either pointer) { return *pointer.i; }

int main(void) {
  for (int how = 0; how < 4; how++) printf("%d\n", leave(how));
  other++;
  printf("%d %d %d %d\n", *(volatile int *)&original, renamed(1), absent != 0, &missing != 0);
  int sum = 0;
  for (const int *number = __start_numbers; number < __stop_numbers; number++) sum += *number;
  struct spaced spaced;
  printf("%d %d %td %zu %d\n", sum, (tiny)-1, (char *)&spaced.l - &spaced.c, sizeof spaced, (int)((size_t)&spaced % 32));
  printf("%zu %zu %zu %zu %d\n", sizeof(enum small), sizeof(enum big), sizeof vast, sizeof negative, follow(&sum));
}
