// The headers that belong to the compiler, and whose macros do real work.
#include <float.h>
#include <limits.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdio.h>
#include <tgmath.h>
#include <unwind.h>

#define TYPE(x)                                                                                            \
  _Generic((x), float: "f", double: "d", long double: "l", float _Complex: "cf", double _Complex: "cd", \
           long double _Complex: "cl", int: "i", long: "long")

static void typeGeneric(void) {
  float f = 4;
  long double l = 9;
  float complex z = 3 + 4 * I;
  printf("%s %s %s %s %s\n", TYPE(sqrt(f)), TYPE(sqrt(4)), TYPE(sqrt(l)), TYPE(sqrt(z)), TYPE(sqrt((char)1)));
  printf("%s %s %s %s\n", TYPE(pow(f, f)), TYPE(pow(f, 2)), TYPE(pow(z, 2.0)), TYPE(pow(z, l)));
  printf("%s %s %s %s %s\n", TYPE(fabs(z)), TYPE(creal(f)), TYPE(ldexp(f, 2)), TYPE(lround(f)), TYPE(fma(f, f, l)));
  printf("%g %Lg %g %g\n", sqrt(sqrt(f * f)), sqrt(l), fabs(z), cimag(conj(z)));
}

struct Triple {
  long a, b, c;
};

static void atomics(void) {
  static atomic_int count = 1;
  static _Atomic double real;
  static _Atomic struct Triple big;
  static atomic_flag flag = ATOMIC_FLAG_INIT;

  int old = atomic_fetch_add(&count, 2);
  int expected = 0;
  int missed = atomic_compare_exchange_strong(&count, &expected, 7);
  int hit = atomic_compare_exchange_strong(&count, &expected, atomic_load(&count) + 5);
  printf("%d %d %d %d\n", old, missed, hit, atomic_load(&count));

  atomic_init(&real, 1.5);
  double before = atomic_exchange(&real, 2);
  struct Triple triple = {1, 2, 3};
  atomic_store(&big, triple);
  atomic_thread_fence(memory_order_seq_cst);
  printf("%g %g %ld\n", before, atomic_load(&real), atomic_load(&big).c);

  int first = atomic_flag_test_and_set(&flag);
  int second = atomic_flag_test_and_set(&flag);
  atomic_flag_clear(&flag);
  printf("%d %d %d %d\n", first, second, atomic_flag_test_and_set(&flag), atomic_is_lock_free(&count));
}

static _Unwind_Reason_Code countFrame(struct _Unwind_Context* context, void* frames) {
  *(int*)frames += _Unwind_GetIP(context) != 0;
  return _URC_NO_REASON;
}

int main(void) {
  typeGeneric();
  atomics();
  int frames = 0;
  _Unwind_Backtrace(countFrame, &frames);
  printf("%d %d %zu %zu\n", frames > 2, PATH_MAX, _Alignof(max_align_t), offsetof(struct Triple, c));
  printf("%a %a %a %d\n", FLT_MAX, DBL_MAX, DBL_TRUE_MIN, 1 + LDBL_EPSILON > 1 && 1 + LDBL_EPSILON / 2 == 1);
  return 0;
}
