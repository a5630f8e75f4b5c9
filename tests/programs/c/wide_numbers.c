// __int128 and long double, computed at run time and by the compiler, which must agree.
#include <float.h>
#include <stdio.h>

typedef __int128 wide;
typedef unsigned __int128 uwide;

static int failures;
#define SAME(type, a, op, b)                                            \
  do {                                                                  \
    static const __typeof__((type)(a) op (type)(b)) folded = (type)(a) op (type)(b); \
    volatile type left = (a), right = (b);                              \
    if ((left op right) != folded) failures += printf("%d\n", __LINE__); \
  } while (0)
#define CONVERTS(from, to, a)                                     \
  do {                                                            \
    static const to folded = (to)(from)(a);                       \
    volatile from value = (a);                                    \
    if ((to)value != folded) failures += printf("%d\n", __LINE__); \
  } while (0)
#define ARITHMETIC(type, a, b) SAME(type, a, +, b); SAME(type, a, -, b); SAME(type, a, *, b); SAME(type, a, /, b)
#define ORDER(type, a, b) SAME(type, a, <, b); SAME(type, a, >=, b); SAME(type, a, ==, b); SAME(type, b, <=, a)

static int kind(wide value) {
  switch (value) {
    case (wide)1 << 100: return 1;
    case -5 ... 5: return 2;
    default: return 3;
  }
}

int main(void) {
  ARITHMETIC(wide, -((wide)12345 << 70), 0xfffffffffffffff1UL);
  ARITHMETIC(uwide, -3, (wide)7 << 62);
  SAME(wide, -((wide)1 << 90) - 7, %, 1000003);
  SAME(wide, -77, <<, 64); SAME(wide, -77, <<, 0); SAME(wide, -77, <<, 63); SAME(wide, (wide)-77 * ((wide)1 << 70), >>, 67);
  SAME(uwide, -77, >>, 1); SAME(uwide, -77, >>, 127);
  ORDER(wide, -1, 0xffffffffffffffffUL); ORDER(uwide, -1, 5); ORDER(wide, (wide)1 << 64, ((wide)1 << 64) + (1UL << 63));
  ARITHMETIC(long double, 0.1L, 3); ARITHMETIC(long double, LDBL_MAX, 0.5L); ARITHMETIC(long double, LDBL_MIN, 3e10L);
  ARITHMETIC(long double, 1, LDBL_EPSILON / 2); ARITHMETIC(long double, 0x1.8p-3L, -0.0L); ORDER(long double, -0.0L, 0);
  CONVERTS(wide, double, -((wide)1 << 100) - 1); CONVERTS(uwide, float, -1 - ((uwide)1 << 110)); CONVERTS(uwide, long double, -3);
  CONVERTS(double, wide, -1e30); CONVERTS(long double, uwide, 3e38L); CONVERTS(long double, float, 1e-44L);
  CONVERTS(long double, unsigned long, 1.8e19L); CONVERTS(unsigned long, long double, -1); CONVERTS(long double, short, -7.9L);
  CONVERTS(wide, _Bool, (wide)1 << 64); CONVERTS(long double, double, 0.1L);

  long double parsed = 0;
  sscanf("1.234567890123456789012345678901234567e-4940", "%Lf", &parsed);
  printf("%d %d\n", failures, parsed == 1.234567890123456789012345678901234567e-4940L);
  printf("%d %d %d %.18Lf\n", kind((wide)1 << 100), kind(-5), kind((wide)1 << 64), 1 / 3.0L);
}
