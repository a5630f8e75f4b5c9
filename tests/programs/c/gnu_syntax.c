// gcc's extensions to the syntax, and the parts of C that the grammar has to tell apart with one token.
#include <stddef.h>
#include <stdio.h>
#include <uchar.h>

#define MAX(a, b) ({ __auto_type x = (a); typeof(b) y = (b); x > y ? x : y; })
#define FIND(n) ({ __label__ found; int i; for (i = 0; i < 9; i++) if (i * i >= (n)) goto found; i = -1; found: i; })
#define NAME(x) _Generic((x), int: "int", char *: "text", const int *: "reader", default: "other")

typedef int T;
struct empty {};
struct packet { int length; struct { char kind; short codes[3]; }; char bytes[]; };
static struct packet fixed = {2, {'k'}, {7, 8}};
static const char classes[128] = {['0' ... '9'] = 'd', ['a' ... 'z'] = 'l', ['e'] = 'e'};
static struct point { int x, y; } old = {y: 2, x: 1}, copy = (struct point){3, 4};
static int calls, prix$, 变量 = 6, caf\u00e9 = 7;

static int next(void) { return ++calls; }
static int grade(unsigned long n) {
  switch (n) {
    case 0 ... 9: return 1;
    case 1000 ... -2UL: return 2;
    case 10: __attribute__((fallthrough));
    default:
  }
  return 3;
}
static int run(const unsigned char *code) {
  static const int steps[] = {&&add - &&add, &&twice - &&add, &&stop - &&add};
  int value = 0;
  goto *(&&add + steps[*code++]);
add: value++; goto *(&&add + steps[*code++]);
twice: value *= 2; goto *(&&add + steps[*code++]);
stop: return value;
}
static int shadows(int (*)(T), int n) {
  goto T;
T:
  T T = n;
  return T * (int)sizeof(T);
}

int main(void) {
  printf("%d %g %d %d\n", MAX(next(), 0), MAX(1, 2.5), FIND(10) + FIND(2), FIND(100));
  printf("%d", next() ?: 9);
  printf(" %d %s %s %s\n", calls, NAME(1), NAME("a"), NAME(1.0));
  int shared[4] = {[0 ... 2] = next()};
  struct point points[3] = {[0 ... 2].y = 5, [1].x = 1};
  printf("%d %d %d %d %d\n", shared[0], shared[2], shared[3], points[1].x, points[2].y);
  printf("%c%c%c %d %d %d\n", classes['5'], classes['e'], classes['z'], fixed.bytes[1], old.y, copy.x);
  printf("%d %d %d %d %d\n", grade(9), grade(10), grade(5000), grade(-1), run((unsigned char[]){0, 1, 0, 1, 2}));
  printf("%zu %zu %zu %d\n", sizeof(struct empty), offsetof(struct packet, codes[2]), sizeof(void), 0b101);
  printf("%d %d %d\n", __builtin_types_compatible_p(const T, int), __builtin_choose_expr(0, 1.5, 2), shadows(0, 2));
  union number { int i; double d; } number = (union number)2.5;
  char16_t halves[] = u"a\U0001F600";
  printf("%g %zu %x %x %d %s %d\n", number.d, sizeof halves, halves[2], L"é"[0], '\e', __FUNCTION__, 变量 + café + prix$);
}
