// Corners of C17 that a simple parser or checker refuses.
#include <iso646.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>

#define M_PI 3.14159265358979323846

typedef int T;
enum colour { red, green };

static int never_defined(void);
static int object;
static _Bool has_address = &object;
static const int table[3] = {1, 2, 3};
static volatile sig_atomic_t caught;

unsigned same_as_enum(void);
enum colour same_as_enum(void) { return green; }

static void on_signal(int number) { caught = number; }

// The semicolon in the braces does not make `n:` a label.
static int colon_after_braces(int n, int m) { return n ? (int)sizeof(struct { int a; }) + n : m; }

// The enumerator hides the typedef only to the end of the `if`.
static int enumerator_in_condition(void) {
  int sum = 0;
  if (sizeof(enum {T = 5})) sum = T;
  T more = 2;
  return sum + more;
}

int main(void) {
  void* whole = &table;
  signal(SIGINT, on_signal);
  raise(SIGINT);
  printf("%d %d %d %d\n", colon_after_braces(2, 3), enumerator_in_condition(), (int)sizeof never_defined(), has_address);
  printf("%d %d %d %.2f\n", *(const int*)whole, same_as_enum(), caught and not red, M_PI);
  printf("%d%d%d%d\n", isless(1, 2.0), islessgreater(NAN, 1), islessgreater(2.0, 1), isunordered(1.0, NAN));
  return 0;
}
