struct point { int x, y; };
struct hidden;
int twice(int);
long twice(int);
_Static_assert(sizeof(struct point) == 4, "a point is one word");

int use(struct point* p, const int* fixed, int n) {
  int varying[n];
  struct hidden unknown;
  int* loose = fixed;
  long* wrong = &n;
  struct point q = {1, 2, 3}, r = {.z = 1};
  p.x = 1;
  q->x = 1;
  *fixed = 2;
  n = p + p;
  n = q;
  if (q) goto nowhere;
  switch (n) { case 1: case 2 - 1: case n: continue; }
  puts("hello");
  return p < 0;
}
