// What gcc accepts in a static initialiser beyond C's own constant expressions.
static const double half = 0.5;
const int count = 6;
double quarter = half * half;
int table[8] = {count + 1, {{count}}};
long distance = &table[count] - (table + 1);
long second = (long)table + 8 - 4, third = 8 + (unsigned long)table;

int main(void) {
  const int local = 10;
  static int copy = local;
  if (second != (long)&table[1] || third != (long)&table[2]) return 1;
  return quarter * 100 + table[0] + table[1] + distance + copy;
}
