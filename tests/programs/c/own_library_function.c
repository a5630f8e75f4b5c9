// flags: -fno-builtin-round own_library_function_other.c
// A function is not taken for the library's if this file defines it, or if the flags say so.
#include <stdio.h>

int calls;
double round(double);
static int abs(int n) { return ++calls; }
void exit(int code) { calls += code; }
static void abort(void) { calls += 100; }

int main(void) {
  round(1);
  round(1);
  abs(-5);
  exit(10);
  abort();
  printf("%d %d\n", calls, __builtin_abs(-calls));
  fflush(stdout);
  if (calls == 0) __builtin_abort();
  _Noreturn void _Exit(int);
  _Exit(0);
}
