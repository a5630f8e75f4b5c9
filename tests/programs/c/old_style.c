// flags: -std=gnu89 -w
// Implicit int and declarations, and definitions whose parameters arrive promoted.
static count;
mix(c, f, p, n) float f; char c, *p; { return c + f * 2 + *p + n; }
int exact(char, float);
int exact(c, f) char c; float f; { return c + f; }
double (*chooser(which))() int which; { extern double floor(), ceil(); return which ? floor : ceil; }
nothing() { return; }
extern inline int version() { return 1; }
int version() { return 2; }

main() {
  int restrict = 3;
  char *text = malloc(8);
  strcpy(text, "\1");
  printf("%d %d %g %d %d\n", mix(300, 1.5, text, count), exact(2, 2.5), chooser(1)(2.5), later(restrict), version());
  nothing();
  return 0;
}

later(n) { return n + 1; }
