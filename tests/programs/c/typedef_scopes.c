// Whether a name is a type depends on the declarations in scope at that very token.
#include <stdio.h>
typedef char T;
struct Holder { T T; int U; };
int shadowedByParameter(int T) { return T * 2; }
int prototypeOnly(int T);
T stillAType = 3;
int takesFunction(int(T), T value);
int takesFunction(int f(T), T value) { return f(value); }
static int widen(T c) { return c + 1000; }

int main(void) {
  { T T = 4; printf("%d ", (T) * 2); }
  { long (T) = 5, size = sizeof(T); printf("%ld ", T + size); }
  for (int T = 0; T < 2; T++) printf("%d ", T);
  T after = sizeof(T);
  { enum { T = 9 }; printf("%d ", T); }
  { typedef long T; T* p = 0; printf("%zu ", sizeof *p); }
  struct Holder holder = {.T = 6};
  goto T;
T:
  printf("%d %d %d\n", after ? holder.T : after, shadowedByParameter(stillAType), takesFunction(widen, after));
}
