int printf(const char *, ...);
struct point { long x; double y; };
struct big { int a[6]; };
static int table[64];
static const char *const names[] = {"even", "odd"};
static int steps(int n) { return n < 2 ? n : steps(n - 1) + steps(n - 2); }
struct point halve(struct point p, struct big b) { return (struct point){p.x / 2 + b.a[5], p.y / 2}; }
int main(int count, char **words) {
  int sum = 0;
  for (int i = 0; i < 64; i++) table[i] = (i + count) / 3;
  for (int i = 0; i < 64; i++) sum += table[i];
  switch (sum % 7) { case 0: sum += 5; case 2: sum *= 3; break; case 3: sum = 1; break; default: sum -= count; }
  struct point (*volatile call)(struct point, struct big) = halve;
  struct point p = call((struct point){sum, 2.5}, (struct big){{0, 0, 0, 0, 0, count}});
  printf("%s %ld %g %d\n", names[sum & 1], p.x, p.y, steps(count + 9));
  return words == 0;
}
