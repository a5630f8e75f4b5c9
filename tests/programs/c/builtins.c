// Each builtin on constants, which the compiler folds, and on values that it cannot know.
#include <limits.h>
#include <math.h>
#include <stdio.h>

#define BOTH(builtin, type, number) \
  do { static const long folded = builtin(number); volatile type value = number; printf("%lx=%lx ", folded, (long)builtin(value)); } while (0)
#define OVERFLOW(builtin, A, a, B, b, R) \
  do { volatile A x = a; volatile B y = b; R r; int o = builtin(x, y, &r); printf("%d:%lx ", o, (long)r); } while (0)
#define ALL(A, a, B, b, R)                          \
  OVERFLOW(__builtin_add_overflow, A, a, B, b, R); \
  OVERFLOW(__builtin_sub_overflow, A, a, B, b, R); \
  OVERFLOW(__builtin_mul_overflow, A, a, B, b, R); \
  puts("")
typedef unsigned long ulong;
typedef unsigned __int128 uwide;

int main(void) {
  BOTH(__builtin_clz, int, 5); BOTH(__builtin_clzl, long, 5); BOTH(__builtin_ctzll, long, 1L << 40);
  BOTH(__builtin_popcount, int, -2); BOTH(__builtin_parityl, long, 7); BOTH(__builtin_ffs, int, 0); BOTH(__builtin_ffsl, long, 8);
  BOTH(__builtin_clrsb, int, -1); BOTH(__builtin_clrsbl, long, 5);
  BOTH(__builtin_bswap16, int, 0x1280); BOTH(__builtin_bswap32, int, 0x12345680); BOTH(__builtin_bswap64, long, 0x1234);
  puts("");
  ALL(int, INT_MAX, int, 1, int); ALL(unsigned, 0, int, -1, unsigned char); ALL(unsigned, -1, unsigned, -1, unsigned);
  ALL(long, LONG_MIN, long, -1, long); ALL(long, 5, long, LONG_MIN, long); ALL(ulong, 1UL << 63, ulong, 2, ulong);
  ALL(ulong, -1, long, -1, long); ALL(ulong, -1, ulong, -1, int); ALL(ulong, -1, ulong, -1, __int128);
  ALL(__int128, (uwide)1 << 127, int, -1, uwide); ALL(uwide, -1, uwide, 2, uwide); ALL(__int128, -3, uwide, 0, __int128);
  long product;
  printf("%d %d\n", __builtin_smull_overflow(3, 4, &product), __builtin_add_overflow_p(INT_MAX, 1, 0));

  volatile long double values[] = {NAN, -INFINITY, 1, 0x1p-16400L, -0.0};
  for (int i = 0; i < 5; i++) {
    long double v = values[i];
    printf("%d%d%d%d%d%d%d ", __builtin_fpclassify(1, 2, 3, 4, 5, v), __builtin_isnan(v), __builtin_isinf_sign(v),
           __builtin_isnormal((float)v), !!signbit(v), isunordered(v, 1.0), islessgreater(v, 1.0));
  }
  printf("%d %d %zu %ld\n", __builtin_constant_p(1 + 2), __builtin_constant_p(values[0]), __builtin_strlen("abc"),
         __builtin_expect(product, 0));
}
